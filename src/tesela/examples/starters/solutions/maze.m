% Mazes: read a labe.dat and print a path from the entrance to the exit, or nothing.
% Try it with: tesela check maze -- maze.m
1; % this line makes the file a script, which may define functions

function route = find_path(M, start)
  % A line [row, col] for each cell from start to the exit; no lines if there is no path.
  % M(row, col) is 0 (free), 1 (wall), 2 (entrance) or 3 (exit).
  route = zeros(0, 2);
  % Your code starts here.
  queue = {start}; % of routes, the shortest first
  while !isempty(queue) && isempty(route)
    tried = queue{1};
    queue(1) = [];
    for step = [-1 0; 0 1; 1 0; 0 -1]'
      beyond = tried(end, :) + step';
      if M(beyond(1), beyond(2)) == 3
        route = [tried; beyond];
      elseif M(beyond(1), beyond(2)) == 0
        M(beyond(1), beyond(2)) = 1; % so that it is not visited again
        queue{end + 1} = [tried; beyond];
      end
    end
  end
  % Your code ends here.
end

printf("File name: "); % type that, or the maze itself
typed = strtrim(fgetl(stdin));
if all(isdigit(typed))
  numbers = [str2double(typed); fscanf(stdin, "%d")];
else
  numbers = load("-ascii", typed);
end
M = reshape(numbers(3:end), numbers(2), numbers(1))';
disp(find_path(M, [2, 2]))
