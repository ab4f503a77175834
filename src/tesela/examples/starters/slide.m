% 2048: read a 4x4 board and print it slid to the left.
% Try it with: tesela check slide -- slide.m
1; % this line makes the file a script, which may define functions

function row = slide_left(row)
  % Slide one row of four numbers. 0 is an empty cell.
  % Your code starts here.
  % Your code ends here.
end

B = fscanf(stdin, "%d", [4, 4])'; % fscanf fills columns first, hence the transpose
for r = 1:4
  B(r, :) = slide_left(B(r, :));
end
disp(B)
