{ Mazes: read a labe.dat and print a path from the entrance to the exit, or nothing. }
{ Try it with: tesela check maze -- maze.pas }
program Laberi;

const
  Wall = 1;
  WayOut = 3;

var
  Maze: array[1..128, 1..128] of Integer;
  Visited: array[1..128, 1..128] of Boolean;
  Path: array[1..16384] of record Row, Col: Integer end;
  Cells: Integer; { in Path }

{ Whether the exit can be reached from this cell. If so, the way there is added to Path. }
function FindPath(Row, Col: Integer): Boolean;
begin
  FindPath := False;
  { Your code starts here. }
  if (Maze[Row, Col] <> Wall) and not Visited[Row, Col] then
  begin
    Visited[Row, Col] := True;
    Cells := Cells + 1;
    Path[Cells].Row := Row;
    Path[Cells].Col := Col;
    if (Maze[Row, Col] = WayOut) or FindPath(Row - 1, Col) or FindPath(Row, Col + 1)
      or FindPath(Row + 1, Col) or FindPath(Row, Col - 1) then
      FindPath := True
    else
      Cells := Cells - 1;
  end;
  { Your code ends here. }
end;

{ Type the name of a file, or the maze itself. }
procedure ReadMaze;
var
  Typed: string;
  Rows, Cols, Row, Col, NotNumber: Integer;
begin
  Write('File name: ');
  ReadLn(Typed);
  Val(Typed, Rows, NotNumber);
  if NotNumber <> 0 then
  begin
    Assign(Input, Typed);
    Reset(Input);
    Read(Rows);
  end;
  Read(Cols);
  for Row := 1 to Rows do
    for Col := 1 to Cols do
      Read(Maze[Row, Col]);
end;

var
  Step: Integer;
begin
  ReadMaze;
  if FindPath(2, 2) then
    for Step := 1 to Cells do
      WriteLn(Path[Step].Row, ' ', Path[Step].Col);
end.
