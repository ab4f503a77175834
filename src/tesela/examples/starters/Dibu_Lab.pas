{ The maze handout's unit, for Free Pascal. Keep this file beside your program. }
{ DibujaLaberinto draws the maze; Marcar and Desmarcar draw and rub out a step of the path. }
{ x may be the column or the row, as long as Info and Posicion agree. }
unit Dibu_Lab;

interface

uses
  Crt;

const
  MAX_FIL = 80;
  MAX_COL = 24;

type
  Laberinto = record
    Info: array[1..MAX_COL, 1..MAX_FIL] of 0..3;
    Visi: array[1..MAX_COL, 1..MAX_FIL] of Boolean;
    Fil: 1..MAX_FIL;
    Col: 1..MAX_COL;
  end;

  Posicion = record
    x: 1..MAX_COL;
    y: 1..MAX_FIL;
  end;

procedure DibujaLaberinto(labe: Laberinto);
procedure Marcar(posi: Posicion);
procedure Desmarcar(posi: Posicion);

implementation

uses
  Dos;

const
  { Free, wall, entrance (entrada) and exit (salida). Two characters make a cell square. }
  Glyphs: array[0..3] of string[2] = ('  ', '##', 'E ', 'S ');
  Colours: array[0..3] of Byte = (LightGray, LightGray, LightGreen, LightRed);

var
  Drawn: Laberinto;
  XIsRow: Boolean;
  Recording: Boolean; { under tesela check, calls are written down and nothing is drawn }

procedure WriteDown(Call: string; x, y: Integer);
begin
  WriteLn(StdErr, 'Dibu_Lab ', Call, ' ', x, ' ', y);
  Flush(StdErr);
end;

function Filled(Xs, Ys: Integer): Integer;
var
  x, y, Count: Integer;
begin
  Count := 0;
  for x := 1 to Xs do
    for y := 1 to Ys do
      if (x <= MAX_COL) and (Drawn.Info[x, y] <> 0) then
        Count := Count + 1;
  Filled := Count;
end;

procedure Paint(x, y: Integer; Marked: Boolean);
var
  Cell: Integer;
begin
  Cell := Drawn.Info[x, y] and 3;
  if XIsRow then
    GotoXY(2 * y - 1, x)
  else
    GotoXY(2 * x - 1, y);
  TextColor(Colours[Cell]);
  if Marked then
    TextBackground(Blue);
  if Marked and (Cell < 2) then
    Write('* ')
  else
    Write(Glyphs[Cell]);
  NormVideo;
end;

procedure DibujaLaberinto(labe: Laberinto);
var
  Row, Col: Integer;
begin
  if Recording then
  begin
    WriteDown('DibujaLaberinto', 0, 0);
    Exit;
  end;
  Drawn := labe;
  XIsRow := Filled(labe.Fil, labe.Col) > Filled(labe.Col, labe.Fil);
  ClrScr;
  for Row := 1 to labe.Fil do
    for Col := 1 to labe.Col do
      if XIsRow then
        Paint(Row, Col, False)
      else
        Paint(Col, Row, False);
  WriteLn;
end;

{ The cursor goes back to where it was, so that what the program writes stays below the maze. }
procedure Change(Call: string; posi: Posicion; Marked: Boolean);
var
  CursorX, CursorY: Integer;
begin
  if Recording then
  begin
    WriteDown(Call, posi.x, posi.y);
    Exit;
  end;
  CursorX := WhereX;
  CursorY := WhereY;
  Paint(posi.x, posi.y, Marked);
  GotoXY(CursorX, CursorY);
end;

procedure Marcar(posi: Posicion);
begin
  Change('Marcar', posi, True);
end;

procedure Desmarcar(posi: Posicion);
begin
  Change('Desmarcar', posi, False);
end;

begin
  Recording := GetEnv('TESELA_MARKS') <> '';
end.
