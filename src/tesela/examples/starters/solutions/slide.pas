{ 2048: read a 4x4 board and print it slid to the left. }
{ Try it with: tesela check slide -- slide.pas }
program Slide;

type
  TRow = array[1..4] of LongInt;

{ Slide one row. 0 is an empty cell. }
procedure SlideLeft(var Row: TRow);
var
  Col, Last, Stop, Tile: LongInt;
begin
  { Your code starts here. }
  Last := 0; { the last cell filled }
  Stop := 0; { the last cell that has merged }
  for Col := 1 to 4 do
    if Row[Col] <> 0 then
    begin
      Tile := Row[Col];
      Row[Col] := 0;
      if (Last > Stop) and (Row[Last] = Tile) then
        Stop := Last
      else
        Last := Last + 1;
      Row[Last] := Row[Last] + Tile;
    end;
  { Your code ends here. }
end;

var
  Row: TRow;
  Line: Integer;
begin
  for Line := 1 to 4 do
  begin
    ReadLn(Row[1], Row[2], Row[3], Row[4]);
    SlideLeft(Row);
    WriteLn(Row[1], ' ', Row[2], ' ', Row[3], ' ', Row[4]);
  end;
end.
