#include <iostream>
#include <map>
#include <vector>
using namespace std;
int main() {
    int n, w, h, total = 0, played = 0;
    map<char, int> value;
    for (cin >> n; n--;) { char c; cin >> c; cin >> value[c]; }
    cin >> w >> h;
    map<pair<int, int>, char> premium, before, after;
    for (auto *board : {&premium, &before, &after})
        for (int i = 0; i < w * h; i++) { char c; cin >> c; if (c != '.') (*board)[{i / w, i % w}] = c; }
    map<string, int> words;
    for (auto [start, face] : after) {
        played += !before.contains(start);
        for (int dy : {0, 1}) {
            if (after.contains({start.first - dy, start.second - !dy})) continue;
            string word; int sum = 0, factor = 1; bool fresh = false;
            for (auto at = start; after.contains(at); at.first += dy, at.second += !dy) {
                char p = before.contains(at) ? 0 : (fresh = true, premium[at]);
                word += after[at];
                sum += value[after[at]] * (p == 'l' ? 2 : p == 'L' ? 3 : 1);
                factor *= p == 'w' ? 2 : p == 'W' ? 3 : 1;
            }
            if (fresh && word.size() > 1) total += words[word] = sum * factor;
        }
    }
    for (auto [word, score] : words) cout << word << ' ' << score << endl;
    if (played == 7) cout << "Bonus 50" << endl, total += 50;
    cout << "Total " << total << endl;
}
