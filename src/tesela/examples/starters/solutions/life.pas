{ Life: read a table of 0 and 1 and print its next generation under B3/S23. }
{ Try it with: tesela check life -- life.pas }
program Life;

var
  Board: array[0..201, 0..201] of Integer; { the table, with dead cells all round it }
  Rows, Cols: Integer;

{ 1 if this cell is alive in the next generation, else 0. }
function NextState(Row, Col: Integer): Integer;
var
  R, C, Neighbours: Integer;
begin
  NextState := Board[Row, Col];
  { Your code starts here. }
  Neighbours := -Board[Row, Col];
  for R := Row - 1 to Row + 1 do
    for C := Col - 1 to Col + 1 do
      Neighbours := Neighbours + Board[R, C];
  NextState := Ord((Neighbours = 3) or ((Neighbours = 2) and (Board[Row, Col] = 1)));
  { Your code ends here. }
end;

var
  Row, Col: Integer;
begin
  Rows := 0;
  while not SeekEof do
  begin
    Rows := Rows + 1;
    Cols := 0;
    while not SeekEoln do
    begin
      Cols := Cols + 1;
      Read(Board[Rows, Cols]);
    end;
  end;
  for Row := 1 to Rows do
  begin
    for Col := 1 to Cols do
      Write(NextState(Row, Col), ' ');
    WriteLn;
  end;
end.
