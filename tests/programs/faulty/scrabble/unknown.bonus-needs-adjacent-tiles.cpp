#include <algorithm>
#include <iostream>
#include <vector>
using std::cin, std::cout, std::string;
int main() {
    int kinds, width, height, total = 0, values[128] = {};
    string face, layer[3];
    for (cin >> kinds; kinds; --kinds) { cin >> face; cin >> values[+face[0]]; }
    cin >> width >> height;
    for (auto &l : layer) { l = string(width + 1, '.'); for (int y = 0; y < height; ++y) cin >> face, l += face + '.'; l += string(width + 1, '.'); }
    std::vector<int> put; std::vector<string> rows;
    for (size_t i = 0; i < layer[2].size(); ++i) if (layer[1][i] != layer[2][i]) put.push_back(i);
    for (int at : put) for (int step : {1, width + 1}) {
        int i = at, letters = 0, whole = 1; string word;
        while (layer[2][i - step] != '.') i -= step;
        for (; layer[2][i] != '.'; i += step) {
            char p = std::count(put.begin(), put.end(), i) ? layer[0][i] : '.';
            word += layer[2][i]; letters += values[+layer[2][i]] * (string("lL").find(p) + 2); whole *= string("wW").find(p) + 2;
        }
        string row = word + " " + std::to_string(letters * whole);
        if (word.size() > 1 && std::find(rows.begin(), rows.end(), row) == rows.end()) rows.push_back(row), total += letters * whole;
    }
    std::sort(rows.begin(), rows.end());
    int span = put.back() - put[0];
    if (put.size() == 7 && (span == 6 || span == 6 * (width + 1))) rows.push_back("Bonus 50"), total += 50;
    for (auto &row : rows) cout << row << '\n';
    cout << "Total " << total << '\n';
}
