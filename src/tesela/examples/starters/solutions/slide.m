% 2048: read a 4x4 board and print it slid to the left.
% Try it with: tesela check slide -- slide.m
1; % this line makes the file a script, which may define functions

function row = slide_left(row)
  % Slide one row of four numbers. 0 is an empty cell.
  % Your code starts here.
  tiles = row(row != 0);
  k = 1;
  while k < numel(tiles)
    if tiles(k) == tiles(k + 1)
      tiles(k) *= 2;
      tiles(k + 1) = [];
    end
    k += 1;
  end
  row = [tiles, zeros(1, numel(row) - numel(tiles))];
  % Your code ends here.
end

B = fscanf(stdin, "%d", [4, 4])'; % fscanf fills columns first, hence the transpose
for r = 1:4
  B(r, :) = slide_left(B(r, :));
end
disp(B)
