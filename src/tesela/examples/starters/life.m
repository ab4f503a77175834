% Life: read a table of 0 and 1 and print its next generation under B3/S23.
% Try it with: tesela check life -- life.m
1; % this line makes the file a script, which may define functions

function B = next_generation(B)
  % B(row, col) is 1 for a live cell. Beyond the edges every cell is dead.
  % Your code starts here.
  % Your code ends here.
end

B = [];
while ischar(line = fgetl(stdin))
  B = [B; sscanf(line, "%d")'];
end
disp(next_generation(B))
