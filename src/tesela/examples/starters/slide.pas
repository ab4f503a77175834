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
