{ The Crt that a program gets while it is checked. It never waits, and leaves the output as text. }
unit Crt;

interface

const
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12;
  LightMagenta = 13; Yellow = 14; White = 15; Blink = 128;
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256; C40 = CO40; C80 = CO80;

var
  CheckBreak, CheckEOF, CheckSnow, DirectVideo: Boolean;
  TextAttr: Byte;
  LastMode, WindMin, WindMax: Word;
  WindMinX, WindMinY, WindMaxX, WindMaxY, ScreenWidth, ScreenHeight: LongInt;

function KeyPressed: Boolean;
function ReadKey: Char;
function WhereX: Byte;
function WhereY: Byte;
procedure GotoXY(X, Y: Byte);
procedure ClrScr;
procedure AssignCrt(var F: Text);
procedure Window(X1, Y1, X2, Y2: Byte);
procedure TextMode(Mode: Word);
procedure TextColor(Color: Byte);
procedure TextBackground(Color: Byte);
procedure Delay(Milliseconds: LongInt);
procedure Sound(Hertz: Word);
procedure NoSound;
procedure ClrEol;
procedure InsLine;
procedure DelLine;
procedure LowVideo;
procedure HighVideo;
procedure NormVideo;
procedure CursorOn;
procedure CursorOff;
procedure CursorBig;

implementation

const
  Insisting = 5000; { more calls than a walk makes, so the program is waiting for something }
  OtherKeys = #13' N'#27;

var
  Looks, Keys: LongInt;

function KeyPressed: Boolean;
begin
  Looks := Looks + 1;
  KeyPressed := Looks mod Insisting = 0;
end;

{ Any key will do for a pause, and "n" also declines to start again. }
function ReadKey: Char;
begin
  Keys := Keys + 1;
  ReadKey := 'n';
  if Keys mod Insisting = 0 then
    ReadKey := OtherKeys[Keys div Insisting mod Length(OtherKeys) + 1];
end;

function WhereX: Byte; begin WhereX := 1 end;
function WhereY: Byte; begin WhereY := 1 end;
procedure GotoXY(X, Y: Byte); begin WriteLn end;
procedure ClrScr; begin WriteLn end;
procedure AssignCrt(var F: Text); begin Assign(F, '') end;
procedure Window(X1, Y1, X2, Y2: Byte); begin end;
procedure TextMode(Mode: Word); begin end;
procedure TextColor(Color: Byte); begin end;
procedure TextBackground(Color: Byte); begin end;
procedure Delay(Milliseconds: LongInt); begin end;
procedure Sound(Hertz: Word); begin end;
procedure NoSound; begin end;
procedure ClrEol; begin end;
procedure InsLine; begin end;
procedure DelLine; begin end;
procedure LowVideo; begin end;
procedure HighVideo; begin end;
procedure NormVideo; begin end;
procedure CursorOn; begin end;
procedure CursorOff; begin end;
procedure CursorBig; begin end;

begin
  ScreenWidth := 80;
  ScreenHeight := 25;
end.
