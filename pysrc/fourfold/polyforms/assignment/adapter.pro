% Collects a program's answers. Each call is a predicate whose last argument is its value.

:- module(adapter, []).
:- set_module(base(system)).
:- dynamic found/1.

% A search that does not end is worth endless(Shapes): what it gave before it got lost.
shapes(N, Value) :-
    retractall(found(_)),
    catch(collect(N, Ending), error(resource_error(What), Stack), overflowed(What, Stack, Ending)),
    findall(Shape, found(Shape), Shapes),
    (   Ending == inference_limit_exceeded
    ->  Value = _{endless: Shapes}
    ;   Value = Shapes
    ).

% The same, but worth short(Shapes) if the program stops short of the shapes of Far cells.
shapes(N, Far, Value) :-
    shapes(N, Shapes),
    ( is_list(Shapes), \+ goes_on(Far) -> Value = _{short: Shapes} ; Value = Shapes ).

% The program sets to work on a size that is too large to wait for.
goes_on(N) :-
    Goal = findall(-, limit(5001, runner:student(polyomino(N, _))), Answers),
    catch(call_with_inference_limit(Goal, 1_000_000, Ending), error(Error, _), Ending = Error),
    !,
    (   memberchk(Ending, [inference_limit_exceeded, resource_error(_)])
    ->  true
    ;   is_list(Answers), length(Answers, 5001)
    ).

collect(N, Ending) :-
    patience(N, Steps),
    make_room(N),
    Goal = runner:student(polyomino(N, Shape)),
    (   limit(5001, call_with_inference_limit(Goal, Steps, Ending)),
        (   Ending == inference_limit_exceeded
        ->  true
        ;   copy_term(Shape, Plain, _),
            assertz(found(Plain)),
            fail
        )
    ->  true
    ;   Ending = done
    ).

% Inferences from one answer to the next. Past the smallest sizes, only the clock can judge.
patience(N, Steps) :- ( N =< 2 -> Steps = 5_000_000 ; Steps = 1_000_000_000_000 ).

% On a small stack a runaway ends soon, and where no frame is reused an error has its line.
make_room(N) :-
    ( N =< 4 -> Bytes = 32_000_000 ; Bytes = 400_000_000 ),
    ( N =< 6 -> Reused = false ; Reused = true ),
    set_prolog_flag(stack_limit, Bytes),
    set_prolog_flag(last_call_optimisation, Reused).

overflowed(_, _, inference_limit_exceeded) :- found(_), !.
overflowed(What, Stack, _) :- throw(error(resource_error(What), Stack)).

bound_call(N, Value) :-
    make_room(N),
    ( runner:student(polyomino(N, [[0, 0]])) -> Value = true ; Value = false ).

% The name may be a string, an atom or a list of codes.
student_name(Value) :-
    (   runner:student(student_name(Name))
    ->  catch(text_to_string(Name, Value), _, format(string(Value), "~w", [Name]))
    ;   Value = ""
    ).
