#include <iostream>
#include <stack>
#include <vector>
using namespace std; int main() { int n, m; cin >> n >> m; vector<string> g(n); for (auto &row : g) cin >> row; vector<vector<bool>> seen(n, vector<bool>(m)); stack<pair<int, int>> s; for (int r = 0; r < n; r++) for (int c = 0; c < m; c++) if (g[r][c] == 'S') { s.push({r, c}); seen[r][c] = true; } int dr[] = {-1, 1, 0, 0}, dc[] = {0, 0, -1, 1}; while (!s.empty()) { auto [r, c] = s.top(); if (g[r][c] == 'E') break; int d = 0; while (d < 4 && (g[r + dr[d]][c + dc[d]] == '#' || seen[r + dr[d]][c + dc[d]])) d++; if (d == 4) s.pop(); else { seen[r + dr[d]][c + dc[d]] = true; s.push({r + dr[d], c + dc[d]}); } } }
