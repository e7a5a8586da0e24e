#include <list>
#include <set>
using namespace std;
int maze[5][7] = {{1,1,1,1,1,1,1},{1,0,0,0,1,0,1},{1,0,1,0,0,0,1},{1,0,1,1,1,0,1},{1,1,1,1,1,1,1}};
int main(){ list<pair<int,int>> path; set<pair<int,int>> seen; int r=1,c=1; int dr[]={-1,1,0,0},dc[]={0,0,-1,1}; seen.insert({1,1});
while(r!=3||c!=5){ int d=0; while(d<4&&(maze[r+dr[d]][c+dc[d]]||seen.count({r+dr[d],c+dc[d]})))d++;
if(d<4){path.push_back({r,c}); r+=dr[d];c+=dc[d];seen.insert({r,c});} else { if(path.empty())return 1; r=path.back().first;c=path.back().second;path.pop_back();}}}
