{ The maze practical: build the tree of a maze, and mark the path to each exit. }
{ Try it with: tesela check tree --watch -- laberi.pas }
{ Or compile it with fpc beside Dibu_Lab.pas, run it, and type walled.dat. }
program Laberi;

uses
  Crt, Dibu_Lab;

const
  Wall = 1;
  WayOut = 3;

type
  Tree = ^Node;
  Node = record
    Place: Posicion;
    Children: array[1..4] of Tree; { nil is an empty child }
  end;

var
  Maze: Laberinto; { x is the column, and y is the row }

{ The tree that grows from this cell, or nil if it is a wall or has been visited. }
function Grow(x, y: Integer): Tree;
var
  Root: Tree;
begin
  Root := nil;
  { Your code starts here. }
  if (Maze.Info[x, y] <> Wall) and not Maze.Visi[x, y] then
  begin
    Maze.Visi[x, y] := True;
    New(Root);
    Root^.Place.x := x;
    Root^.Place.y := y;
    Root^.Children[1] := Grow(x, y - 1);
    Root^.Children[2] := Grow(x + 1, y);
    Root^.Children[3] := Grow(x, y + 1);
    Root^.Children[4] := Grow(x - 1, y);
  end;
  { Your code ends here. }
  Grow := Root;
end;

{ Walk the tree in preorder. Call Marcar on entering a node, and Desmarcar on leaving it. }
procedure Walk(Root: Tree);
var
  Child: Integer;
begin
  { Your code starts here. }
  if Root = nil then
    Exit;
  Marcar(Root^.Place);
  Delay(60);
  if Maze.Info[Root^.Place.x, Root^.Place.y] = WayOut then
    Delay(1000);
  for Child := 1 to 4 do
    Walk(Root^.Children[Child]);
  Desmarcar(Root^.Place);
  { Your code ends here. }
end;

procedure ReadMaze;
var
  Name: string;
  Source: Text;
  x, y: Integer;
begin
  Write('File name: ');
  ReadLn(Name);
  Assign(Source, Name);
  Reset(Source);
  ReadLn(Source, Maze.Fil);
  ReadLn(Source, Maze.Col);
  for y := 1 to Maze.Fil do
    for x := 1 to Maze.Col do
      ReadLn(Source, Maze.Info[x, y]);
  Close(Source);
end;

begin
  ReadMaze;
  DibujaLaberinto(Maze);
  Walk(Grow(2, 2));
end.
