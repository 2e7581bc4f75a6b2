"""A plain Prolog solution, for the tests to run as it is and to spoil."""

# It keeps no standard form: each new shape is compared with every kept one, in all eight ways.
RIGHT = r"""student_name("Zoë Ng").

polyomino(1, [[0, 0]]).
polyomino(N, Shape) :-
    N > 1,
    Fewer is N - 1,
    findall(Big, (polyomino(Fewer, Small), grown(Small, Big)), All),
    distinct_shapes(All, [], Shapes),
    member(Shape, Shapes).

grown(Small, Big) :-
    member([X, Y], Small),
    member(A/B, [1/0, 0/1, -1/0, 0/(-1)]),
    U is X + A, V is Y + B,
    \+ member([U, V], Small),
    slid([[U, V]|Small], Big).

distinct_shapes([], Kept, Kept).
distinct_shapes([Shape|Rest], Kept, Shapes) :-
    (   member(Old, Kept), lies(Shape, Old)
    ->  distinct_shapes(Rest, Kept, Shapes)
    ;   distinct_shapes(Rest, [Shape|Kept], Shapes)
    ).

lies(Shape, Way) :-
    member(A, [1, -1]), member(B, [1, -1]), member(Swap, [X-Y, Y-X]),
    findall([U, V], (member([X, Y], Shape), Swap = P-Q, U is A * P, V is B * Q), Cells),
    slid(Cells, Slid),
    Slid == Way.

slid(Cells, Shape) :-
    aggregate_all(min(X), member([X, _], Cells), Left),
    aggregate_all(min(Y), member([_, Y], Cells), Top),
    setof([U, V], X^Y^(member([X, Y], Cells), U is X - Left, V is Y - Top), Shape).
"""
NO_GUARD = RIGHT.replace("    N > 1,\n", "")
