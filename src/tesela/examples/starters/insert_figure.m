% Life: read a pattern from a file, and put it on an empty board.
% Try it with: tesela check insert-figure -- insert_figure.m

function B = insert_figure(filename, bs, i, j)
  % The board has bs rows and bs columns. The corner goes to row i, column j, from 1.
  fig = load(filename);
  B = zeros(bs);
  % Your code starts here.
  % Your code ends here.
end
