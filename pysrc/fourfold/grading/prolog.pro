% Runs beside a student's Prolog program, under swipl and in the page alike.
%
% An adapter is a module named `adapter`, with a predicate for each call, whose last argument is
% the value. It reaches the program through runner:student/1.

:- module(runner, []).
:- set_module(base(system)).  % A student's own member/2 or append/3 is not ours.

:- if(exists_source(library(json))).
:- use_module(library(json)).
:- else.
:- use_module(library(http/json)).
:- endif.
:- use_module(library(prolog_stack)).

:- dynamic program/1, unreadable/1, cut_short/0.

% Under swipl: a line once the program is loaded, and then a reply for each line that is a call.
serve :-
    current_prolog_flag(argv, [File, AdapterFile]),
    stream_property(Calls, alias(user_input)),
    stream_property(Replies, alias(user_output)),
    stream_property(Printed, alias(user_error)),
    forall(member(Stream, [Calls, Replies, Printed]), set_stream(Stream, encoding(utf8))),
    set_stream(Printed, alias(user_output)),
    set_output(Printed),
    prompt(_, ''),
    read_file_to_string(AdapterFile, Adapter, [encoding(utf8)]),
    load(File, Adapter),
    format(Replies, "ready~n", []),
    repeat,
    flush_output(Replies),
    read_line_to_string(Calls, Call),
    (   Call == end_of_file
    ->  !
    ;   answer(Call, Reply),
        format(Replies, "~w~n", [Reply]),
        fail
    ).

% Loading

load(File, Adapter) :-
    open_string(Adapter, Text),
    load_files(adapter, [stream(Text)]),
    close_the_keyboard,
    absolute_file_name(File, Path),
    assertz(program(Path)),
    catch(load_files(user:Path, [encoding(utf8)]), Ball, print_message(warning, Ball)).

% Any read of a stream that is past its end is an error, which tells us that input was wanted.
close_the_keyboard :-
    open_string("", Nothing),
    get_char(Nothing, _),
    set_stream(Nothing, eof_action(error)),
    set_stream(Nothing, alias(user_input)),
    set_input(Nothing).

:- redefine_system_predicate(user:halt).
:- redefine_system_predicate(user:halt(_)).
user:halt :- throw(error(halted, _)).
user:halt(_) :- throw(error(halted, _)).

% A script's entry point is left out, as is what Python guards by `__name__`.
user:term_expansion((:- initialization(_, main)), []) :- program(_).

:- multifile user:message_hook/3.
user:message_hook(Message, Kind, Lines) :-
    program(_),
    memberchk(Kind, [error, warning]),
    heard(Message, Lines).

% Loading goes on past a directive that halts or asks for input, and its failure is no news.
heard(Message, _) :-
    sub_term(Part, Message),
    nonvar(Part),
    memberchk(Part, [halted, past_end_of_stream]),
    !,
    assertz(cut_short).
heard(goal_failed(directive, _), _) :- retract(cut_short), !.
heard(Message, Lines) :-
    line_of_message(Message, Line),
    words(Lines, Words),
    format(user_error, "Warning, line ~w: ~w~n", [Line, Words]),
    note_syntax_error(Message, Line).

line_of_message(error(_, file(_, Line, _, _)), Line) :- !.
line_of_message(initialization_error(_, _, _:Line), Line) :- !.
line_of_message(_, Line) :- source_location(_, Line).

% After other errors, such as a second length/2, the program may well work as its author saw it do.
note_syntax_error(error(syntax_error(What), _), Line) :-
    !,
    said(error(syntax_error(What), _), Words),
    assertz(unreadable(_{mishap: crashed, message: Words, line: Line})).
note_syntax_error(_, _).

% Calling

student(Goal) :- catch_with_backtrace(user:Goal, Ball, throw(Ball)).

% From a call to its reply, both as JSON. What is printed meanwhile is for the caller to collect.
answer(CallText, ReplyText) :-
    atom_json_dict(CallText, Call, []),
    reply(Call, Reply),
    atom_json_dict(ReplyText, Reply, [as(string), width(0)]).

reply(_, Reply) :- unreadable(Reply), !.
reply(Call, Reply) :-
    atom_string(Name, Call.function),
    Goal =.. [Name|Call.arguments],
    catch(( call(adapter:Goal, Value), plain(Value, Plain), Reply = _{value: Plain} ),
          Ball,
          mishap(Ball, Reply)),
    !,
    flush_output(user_output).

% A term as JSON can hold it.
plain(Term, Term) :- ( integer(Term) ; string(Term) ; Term == true ; Term == false ), !.
plain(Term, Term) :- float(Term), abs(Term) < inf, !.
plain(Term, Plain) :- is_list(Term), acyclic_term(Term), !, maplist(plain, Term, Plain).
plain(Term, Plain) :-
    is_dict(Term),
    !,
    findall(Key-New, ( get_dict(Key, Term, Old), plain(Old, New) ), Pairs),
    dict_pairs(Plain, _, Pairs).
plain(Term, Plain) :- format(string(Plain), "~W", [Term, [quoted(true), max_depth(12)]]).

% Mishaps

mishap(Ball, Reply) :-
    findall(Frame, frame(Ball, Frame), Frames),
    once(meaning(Ball, Frames, Mishap, Message)),
    (   Frames = [Line-_|_]
    ->  traceback(Frames, Message, Traceback),
        Reply = _{mishap: Mishap, message: Message, line: Line, traceback: Traceback}
    ;   Reply = _{mishap: Mishap, message: Message}
    ).

meaning(error(halted, _), _, exited, "The program calls halt in place of giving an answer.").
meaning(error(permission_error(input, past_end_of_stream, _), _), _, input,
        "The program waits for input, and a test types none.").
meaning(error(existence_error(procedure, Indicator), _), [], missing, Message) :-
    strip_module(Indicator, _, Name/Arity),
    format(string(Message), "The program does not define ~q/~d.", [Name, Arity]).
meaning(error(resource_error(_), Overflow), _, memory, Message) :-
    is_dict(Overflow),
    Message = "Stack overflow: the recursion may need a base case, or a guard such as N > 1.".
meaning(error(resource_error(_), _), _, memory, "The program ran out of memory.").
meaning(error(Formal, _), _, crashed, Message) :- said(error(Formal, _), Message).
meaning(Ball, _, crashed, Message) :-
    format(string(Message), "Nothing catches ~W.", [Ball, [quoted(true), max_depth(12)]]).

% The student's own frames, as Line-Name/Arity, from the innermost.
frame(error(_, context(Stack, _)), Line-Indicator) :-
    nonvar(Stack),
    Stack = prolog_stack(Frames),
    program(File),
    member(frame(_, pred_line(Indicator, File:Line), _), Frames).
frame(error(resource_error(_), Overflow), Line-Name/Arity) :-
    is_dict(Overflow),
    once(( member(Key, [cycle, non_terminating, stack]), get_dict(Key, Overflow, Frames) )),
    member(frame(_, Module:Goal, _), Frames),
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    program(File),
    predicate_property(Module:Head, file(File)),
    predicate_property(Module:Head, line_count(Line)).

traceback(Frames, Message, Traceback) :-
    program(Path),
    file_base_name(Path, File),
    list_to_set(Frames, Distinct),
    reverse(Distinct, Inward),
    with_output_to(string(Traceback), (
        forall(member(Line-Indicator, Inward),
               format("~w, line ~d, in ~w~n", [File, Line, Indicator])),
        write(Message))).

% An error in SWI-Prolog's own words.
said(Error, Words) :- phrase(prolog:translate_message(Error), Lines), words(Lines, Words).

% The scratch folder's name means nothing to a student.
words(Lines, Words) :-
    with_output_to(string(Text), print_message_lines(current_output, '', Lines)),
    program(Path),
    file_base_name(Path, File),
    atomic_list_concat(Parts, Path, Text),
    atomic_list_concat(Parts, File, Short),
    normalize_space(string(Words), Short).
