% Polyominoes. Load this file with `swipl a4.pro`, and ask: polyomino(4, Shape).

% Put your name between the quotes.
student_name("").

% polyomino(+N, ?Shape): on backtracking, Shape is every free polyomino of N cells, once.
%
% A shape is a list of [X, Y] cells whose least X and least Y are both 0.
% Shapes that differ only by a turn or a flip count as one.
% polyomino(1, [[0, 0]]) must succeed, and every search must end after its last answer.
polyomino(_N, _Shape) :-
    fail.
