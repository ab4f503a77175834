% The harness for Octave. Each request is a call to __load__, __program__, __call__ or __watch__.
1;

function __serve__(token)
  __requests__();
  warning("off", "all");
  while ischar(request = __next_request__(__requests__()))
    try
      values = struct("status", 0);
      if !isempty(request)
        values = eval(request);
      end
    catch failure
      fputs(stderr, __described__(failure));
      values.status = 1;
    end
    fputs(stdout, [token, jsonencode(values), token]);
    fflush(stdout);
    fputs(stderr, token);
  end
end

% Our own copy of standard input, since the student's code gets another.
function file = __requests__()
  persistent copy = [];
  if isempty(copy)
    copy = fopen(program_invocation_name());
    dup2(stdin, copy);
  end
  file = copy;
end

function request = __next_request__(file)
  request = -1;
  digits = builtin("fread", file, [1 9], "char=>char");
  if numel(digits) == 9
    request = builtin("fread", file, [1 str2double(digits)], "char=>char");
  end
end

function text = __described__(failure)
  text = sprintf("error: %s\n", failure.message);
  for frame = failure.stack(:)'
    if !strncmp(frame.name, "__", 2) && !strncmp(frame.file, OCTAVE_HOME, numel(OCTAVE_HOME))
      [~, name] = fileparts(frame.name);
      text = sprintf("%s, line %d\n%s", name, frame.line, text);
      return
    end
  end
end

function values = __load__(folder, definitions, names)
  persistent defined = {};
  cellfun(@(name) builtin("clear", "-functions", name), defined); % another file's may differ
  defined = names;
  cd(folder);
  __shadow__();
  source(definitions);
  values.status = 0;
end

function __shadow__()
  inert = ["clc close clf cla figure subplot colormap colorbar axis title xlabel ylabel grid ", ...
    "hold box caxis shading legend text plot scatter line patch fill rectangle xlim ylim ", ...
    "xticks yticks gca gcf axes get ishandle ishghandle isgraphics isfigure shg refresh more ", ...
    "pbaspect daspect view beep home pkg graphics_toolkit saveas print getframe movie"];
  for name = strsplit(inert)
    __define__(name{1}, "");
  end
  for name = {"imagesc", "image", "imshow", "spy", "pcolor", "set"}
    __define__(name{1}, "__draw__(varargin);");
  end
  for name = {"pause", "drawnow", "kbhit", "waitforbuttonpress", "keyboard"}
    __define__(name{1}, "__wait__();");
  end
  for name = {"exit", "quit"}
    __define__(name{1}, "__exit__(varargin{:});");
  end
  % Once Octave's own standard input has ended it stays so, and each case needs a new one.
  for name = {"fgetl", "fgets", "fscanf", "fread", "feof", "textscan", "dlmread"}
    eval(strrep(["function varargout = NAME(file, varargin), [varargout{1:max(1, nargout)}] = ", ...
      "builtin('NAME', __redirected__(file), varargin{:}); end"], "NAME", name{1}));
  end
  eval("function varargout = scanf(varargin), [varargout{1:max(1, nargout)}] = fscanf(0, varargin{:}); end");
  eval("function status = fclose(file), status = !ischar(file) && builtin('fclose', file); end"); % not 'all'
  eval("function typed = input(varargin), typed = __typed__(varargin{:}); end");
  eval("function words = argv(), global __state__; words = __state__.words; end");
  % `clear all` would take the harness with it.
  eval(["function clear(varargin), names = setdiff(varargin, {'all'});", ...
    "if numel(names) && all(cellfun(@isvarname, names)),", ...
    "evalin('caller', ['builtin(''clear''', sprintf(', ''%s''', names{:}), ')']); end, end"]);
end

function __define__(name, body)
  eval(sprintf("function varargout = %s(varargin), %s varargout = num2cell(ones(1, nargout)); end", name, body));
end

function __enough__()
  error("tesela:enough", "the code does not end");
end

function __wait__()
  global __state__
  if ++__state__.waits > 200
    __enough__();
  end
end

function __exit__(status = 0)
  global __state__
  __state__.status = status;
  __enough__();
end

function file = __redirected__(file)
  global __state__
  if isequal(file, stdin)
    file = __state__.keyboard;
  end
end

function typed = __typed__(prompt = "", as_text = "")
  fputs(stdout, prompt);
  typed = fgetl(stdin);
  if !ischar(typed)
    error("input: reading user-input failed!");
  elseif isempty(as_text)
    typed = eval(["[", typed, "]"]);
  end
end

function __start__(plan, keyboard, words = {})
  global __state__
  arrayfun(@fclose, setdiff(fopen("all"), __requests__()));
  __state__ = struct("plan", plan, "waits", 0, "name", "", "status", 0, "words", {words'});
  [__state__.sizes, __state__.boards, __state__.frames] = deal({});
  __state__.keyboard = fopen(keyboard);
  dup2(__state__.keyboard, stdin);
  rand("state", 0);
end

function values = __program__(script, keyboard, words, folder, case_file, case_text)
  __start__([], keyboard, words);
  cd(folder);
  file = fopen(case_file, "w");
  fputs(file, fileread(case_text));
  fclose(file);
  silent_functions(false);
  values.status = __status_of__(script);
end

function values = __call__(name, calls, keyboard)
  __start__([], keyboard);
  outputs = cell(1, abs(nargout(name)));
  silent_functions(!isempty(outputs));
  values = struct("status", 0, "calls", {{}});
  for call = calls
    [outputs{:}] = feval(name, call{1}{:});
    returned = cellfun(@__plain__, outputs, "UniformOutput", false);
    values.calls{end + 1} = struct("outputs", {returned});
  end
end

function table = __plain__(value)
  table = false;
  if (isnumeric(value) || islogical(value)) && isreal(value) && ndims(value) == 2
    table = struct("rows", rows(value), "cells", {num2cell(full(double(value')(:)'))});
  end
end

function values = __watch__(script, plan, keyboard)
  global __state__
  __start__(plan, keyboard);
  silent_functions(true);
  values.status = __status_of__(script);
  for name = {"sizes", "boards", "frames"}
    values.(name{1}) = __state__.(name{1});
  end
end

function status = __status_of__(script)
  global __state__
  try
    __run__(script);
  catch failure
    if !strcmp(failure.identifier, "tesela:enough")
      fputs(stderr, __described__(failure));
      __state__.status = 1;
    end
  end
  status = __state__.status;
end

function __run__(__script__)
  source(__script__);
end

% The start of each turn of the script's loop. watching.py does the same for Python.
function __turn__()
  global __state__
  if isempty(__state__.boards)
    for case_ = {__state__.plan.with_margin, __state__.plan.board}
      for name = flip(evalin("caller", "who")')
        value = evalin("caller", name{1});
        if __is_board__(value)
          __state__.sizes{end + 1} = size(value);
          if size_equal(value, case_{1})
            assignin("caller", name{1}, cast(case_{1}, class(value)));
            __state__.name = name{1};
          end
        end
      end
    end
  end
  if isempty(__state__.name)
    __enough__();
  end
  __state__.boards{end + 1} = __table__(evalin("caller", __state__.name));
  if numel(__state__.boards) >= __state__.plan.turns
    __enough__();
  end
end

function yes = __is_board__(value)
  yes = __is_picture__(value) && min(size(value)) >= 5 && isequal(unique(double(full(value)))', [0 1]);
end

function yes = __is_picture__(value)
  yes = (isnumeric(value) || islogical(value)) && ndims(value) == 2 && min(size(value)) >= 3;
end

function table = __table__(value)
  table = false;
  if __is_picture__(value)
    table = full(double(value));
  end
end

function __draw__(values)
  global __state__
  pictures = values(cellfun(@__is_picture__, values));
  if isempty(__state__.plan) || isempty(pictures)
    return
  end
  is_due = numel(__state__.frames) < numel(__state__.boards);
  if is_due && numel(unique(pictures{end})) <= 2
    __state__.frames{end + 1} = __table__(pictures{end});
  end
  if numel(__state__.frames) >= __state__.plan.frames
    __enough__();
  end
end

__serve__(argv(){end});
