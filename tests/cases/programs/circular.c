int maze[5][7] = {{1,1,1,1,1,1,1},{1,0,0,0,1,0,1},{1,0,1,0,0,0,1},{1,0,1,1,1,0,1},{1,1,1,1,1,1,1}};
int qx[4],qy[4],f,b; int dr[]={-1,1,0,0},dc[]={0,0,-1,1};
int main(){ qx[b]=1;qy[b]=1;b=(b+1)%4; maze[1][1]=2; while(f!=b){int x=qx[f],y=qy[f];f=(f+1)%4; if(x==3&&y==5)break; for(int d=0;d<4;d++)if(!maze[x+dr[d]][y+dc[d]]){maze[x+dr[d]][y+dc[d]]=2;qx[b]=x+dr[d];qy[b]=y+dc[d];b=(b+1)%4;}}}
