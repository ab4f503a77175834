% 2048: all four moves, made from one slide by turning the board.
% Try it with: tesela check moves -- moves.m
1; % this line makes the file a script, which may define functions

function result = slide_left(row)
  % Slide one row, a list of four numbers. 0 is an empty cell.
  tiles = row(row != 0);
  result = [];
  while !isempty(tiles)
    taken = 1 + (numel(tiles) > 1 && tiles(1) == tiles(2));
    result(end + 1) = taken * tiles(1);
    tiles(1:taken) = [];
  end
  result(end + 1:4) = 0;
end

function B = move_left(B)
  for row = 1:4
    B(row, :) = slide_left(B(row, :));
  end
end

function B = move_up(B)
  % Turn the board, move left, and go on turning until it is upright again.
  % rot90(B, n) makes n quarter turns, anticlockwise.
  % Your code starts here.
  % Your code ends here.
end

function B = move_right(B)
  % Your code starts here.
  % Your code ends here.
end

function B = move_down(B)
  % Your code starts here.
  % Your code ends here.
end
