#include <iostream>
#include <map>
#include <stack>
#include <string>
using namespace std;
map<string, int> m;
int kinds;
void put(string s, int v) {
    kinds += (v > 0) - (m[s] > 0);
    m[s] = v;
}
int main() {
    int q, x;
    string op, s;
    stack<pair<string, int>> old;
    cin >> q;
    while (q--) {
        cin >> op;
        if (op == "KINDS") cout << kinds << "\n";
        else if (op == "COUNT") { cin >> s; cout << m[s] << "\n"; }
        else if (op == "UNDO") {
            if (old.empty()) cout << "NOTHING\n";
            else { put(old.top().first, old.top().second); old.pop(); }
        } else {
            cin >> s >> x;
            if (op == "TAKE" && m[s] < x) { cout << "SHORT\n"; continue; }
            old.push({s, m[s]});
            put(s, op == "ADD" ? m[s] + x : m[s] - x);
        }
    }
}
