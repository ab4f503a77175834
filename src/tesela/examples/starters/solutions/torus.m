% Life: a script that draws each generation. Glue its edges, to make the board a torus.
% Try it with: tesela check life --surface torus -- torus.m

side = 50;
B = rand(side) < 0.4;
while true % Ctrl-C ends it
  spy(B);
  pause(0.1);
  % A is the board inside a margin, which should hold the cells across each edge and corner.
  A = zeros(side + 2);
  A(2:end - 1, 2:end - 1) = B;
  % Your code starts here.
  A([1 end], :) = A([end - 1 2], :);
  A(:, [1 end]) = A(:, [end - 1 2]);
  % Your code ends here.
  neighbours = conv2(A, ones(3), "valid") - B;
  B = neighbours == 3 | (B & neighbours == 2);
end
