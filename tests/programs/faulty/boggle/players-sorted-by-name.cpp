#include <algorithm>
#include <iostream>
#include <map>
#include <vector>
std::string tray, token, previous, who;
bool can(const char *w, int at, int mask) {
    if (!*w) return true;
    for (int i = 0; i < 16; i++)
        if (tray[i] == *w && !(mask >> i & 1) && (at < 0 || (abs(i / 4 - at / 4) <= 1 && abs(i % 4 - at % 4) <= 1)) && can(w + 1, i, mask | 1 << i)) return true;
    return false;
}
int main() {
    while (tray.size() < 16 && std::cin >> token) tray += token;
    std::vector<std::string> all;
    for (std::cin >> token; std::cin >> token;) all.push_back(token);
    std::map<std::string, std::vector<std::string>> pads;
    std::map<std::string, int> times, score;
    for (size_t i = 0; i < all.size(); i++)
        if (i + 1 < all.size() && all[i + 1] == "writes:") who = all[i++];
        else if (!std::ranges::count(pads[who], all[i])) pads[who].push_back(all[i]), times[all[i]]++;
    auto worth = [](size_t n) { return n < 5 ? 1 : n < 6 ? 2 : n < 7 ? 3 : n < 8 ? 5 : 11; };
    for (auto &[name, words] : pads) {
        std::erase_if(words, [&](auto &w) { return times[w] > 1 || !can(w.c_str(), -1, 0); });
        score[name] = 0;
        for (auto &w : words) score[name] += worth(w.size());
    }
    std::cout << std::ranges::max_element(score, {}, [](auto &e) { return e.second; })->first << " is the winner!\n\n===Each Player's Score===\n";
    for (auto &[name, s] : score) std::cout << name << " " << s << "\n";
    std::cout << "\n===Each Scoring Player's Scoring Words===\n";
    for (auto &[name, words] : pads) {
        if (words.size()) std::cout << name << "\n";
        for (auto &w : words) std::cout << worth(w.size()) << " " << w << "\n";
    }
}
