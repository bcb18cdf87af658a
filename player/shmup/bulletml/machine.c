// The inside of a BulletmlMachine. Everything is in two arrays that refer to each other by index,
// so a copy is two memcpy calls. Index 0 of each is unused and means "none".
#include "base/limits.h"
#include "base/maths.h"
#include "shmup/bulletml/program.h"

#include <math.h>
#include <string.h>

typedef enum { RAMP_DIRECTION, RAMP_SPEED, RAMP_AX, RAMP_AY, RAMP_COUNT } RampKind;

// A value moving evenly to `goal`, which it has from tick `end` on.
typedef struct {
    double from, slope, goal;
    int64_t start, end;
} Ramp;

// A repeat or a call in progress.
typedef struct {
    uint32_t below; // or the next free frame
    union {
        int32_t turns_left;
        uint32_t return_to;
    };
    double parameters[FORMULA_PARAMETERS]; // the caller's
} CallFrame;

// What every tick reads comes first.
typedef struct {
    int64_t now;          // the number of the coming tick, from 0
    int64_t clock;        // runs when `now` has reached this
    uint32_t ramps_going; // a bit for each RampKind
    uint32_t next;        // the emitter's next top action; or the next free script
    Ramp ramps[RAMP_COUNT];

    const BulletmlProgram *program;
    uint32_t at; // in the program's code
    uint32_t frame, depth;
    bool has_last_direction, has_last_speed;
    double last_direction, last_speed;
    FormulaScope scope;
    uint64_t key, shots;
} Script;

typedef struct {
    void *items;
    uint32_t count, capacity;
    uint32_t first_free;
} Pool;

typedef enum {
    FAILURE_NONE,
    FAILURE_NEVER_WAITS,
    FAILURE_TOO_BUSY,
    FAILURE_TOO_DEEP,
    FAILURE_TOO_MANY,
} Failure;

struct BulletmlMachine {
    Pool scripts, frames;
    // Steps that all scripts together may still take. Running and firing earn more, so only
    // thousands of bullets that each spin for nothing can use it up.
    int64_t credit;
    bool fixes_rand;
    double fixed_rand;
    double arguments[FORMULA_PARAMETERS]; // of the call being made

    Failure failure;
    const BulletmlProgram *failed_program;
    uint32_t failed_at;
};

enum { MACHINE_FULL_CREDIT = 50 * LIMIT_BULLETML_TICK_STEPS };

static inline Script *machine_script(const BulletmlMachine *machine, uint32_t index) {
    return (Script *)machine->scripts.items + index;
}

static inline CallFrame *machine_frame(const BulletmlMachine *machine, uint32_t index) {
    return (CallFrame *)machine->frames.items + index;
}

enum { MAX_FRAMES = 8 * LIMIT_BULLETS };

// It may move the pool's items.
static uint32_t pool_grow(Pool *pool, size_t item_size) {
    if (pool->count == pool->capacity) {
        pool->capacity = MAX(2 * pool->capacity, 16);
        pool->items = g_realloc_n(pool->items, pool->capacity, item_size);
    }
    return pool->count++;
}

static void pool_copy(Pool *to, const Pool *from, size_t item_size) {
    if (to->capacity < from->count) {
        to->capacity = from->capacity;
        to->items = g_realloc_n(to->items, to->capacity, item_size);
    }
    memcpy(to->items, from->items, from->count * item_size);
    to->count = from->count;
    to->first_free = from->first_free;
}

BulletmlMachine *bulletml_machine_new(void) {
    BulletmlMachine *machine = g_new0(BulletmlMachine, 1);
    pool_grow(&machine->scripts, sizeof(Script));
    pool_grow(&machine->frames, sizeof(CallFrame));
    machine->credit = MACHINE_FULL_CREDIT;
    return machine;
}

void bulletml_machine_free(BulletmlMachine *machine) {
    if (machine == NULL)
        return;
    g_free(machine->scripts.items);
    g_free(machine->frames.items);
    g_free(machine);
}

void bulletml_machine_copy(BulletmlMachine *to, const BulletmlMachine *from) {
    BulletmlMachine copy = *from;
    copy.scripts = to->scripts;
    copy.frames = to->frames;
    pool_copy(&copy.scripts, &from->scripts, sizeof(Script));
    pool_copy(&copy.frames, &from->frames, sizeof(CallFrame));
    *to = copy;
}

void bulletml_machine_fix_rand(BulletmlMachine *machine, double value) {
    machine->fixes_rand = true;
    machine->fixed_rand = value;
}

static uint32_t machine_add_script(BulletmlMachine *machine, const BulletmlProgram *program,
                                   int32_t routine, FormulaScope scope, uint64_t key) {
    uint32_t index = machine->scripts.first_free;
    if (index != 0)
        machine->scripts.first_free = machine_script(machine, index)->next;
    else
        index = pool_grow(&machine->scripts, sizeof(Script));
    scope.rng = rng_new(key);
    *machine_script(machine, index) =
        (Script){.program = program, .at = program->routines[routine], .scope = scope, .key = key};
    return index;
}

// NULL if the script, or all of them together, are as deep as they may be.
static CallFrame *machine_push_frame(BulletmlMachine *machine, Script *script) {
    uint32_t index = machine->frames.first_free;
    if (script->depth == LIMIT_BULLETML_DEPTH || (index == 0 && machine->frames.count > MAX_FRAMES))
        return NULL;
    if (index != 0)
        machine->frames.first_free = machine_frame(machine, index)->below;
    else
        index = pool_grow(&machine->frames, sizeof(CallFrame));
    CallFrame *frame = machine_frame(machine, index);
    frame->below = script->frame;
    script->frame = index;
    script->depth++;
    return frame;
}

// NULL if the script, or all of them together, are as deep as they may be.
static void machine_pop_frame(BulletmlMachine *machine, Script *script) {
    uint32_t index = script->frame;
    CallFrame *frame = machine_frame(machine, index);
    script->frame = frame->below;
    script->depth--;
    frame->below = machine->frames.first_free;
    machine->frames.first_free = index;
}

BulletmlScript bulletml_start(BulletmlMachine *machine, const BulletmlProgram *program, double rank,
                              uint64_t key) {
    FormulaScope scope = {.rank = rank};
    for (int i = 0; i < FORMULA_PARAMETERS; i++)
        scope.parameters[i] = 1;
    BulletmlScript first = BULLETML_NO_SCRIPT;
    for (int32_t top = (int32_t)program->top_count - 1; top >= 0; top--) {
        uint32_t index = machine_add_script(machine, program, top, scope, rng_mix(key, top));
        machine_script(machine, index)->next = first;
        first = index;
    }
    return first;
}

void bulletml_release(BulletmlMachine *machine, BulletmlScript script) {
    while (script != BULLETML_NO_SCRIPT) {
        Script *released = machine_script(machine, script);
        while (released->frame != 0)
            machine_pop_frame(machine, released);
        uint32_t next = released->next;
        released->next = machine->scripts.first_free;
        machine->scripts.first_free = script;
        script = next;
    }
}

static inline bool is_going(const Script *script, RampKind kind) {
    return (script->ramps_going & (1U << kind)) != 0;
}

static inline double ramp_value(const Ramp *ramp, int64_t tick) {
    return ramp->from + ramp->slope * (double)(tick - ramp->start);
}

static inline void move_ramp(Script *script, RampKind kind, int64_t now, double *value) {
    const Ramp *ramp = &script->ramps[kind];
    if (!is_going(script, kind))
        return;
    if (now < ramp->end) {
        *value = ramp_value(ramp, now);
    } else {
        *value = ramp->goal;
        script->ramps_going &= ~(1U << kind);
    }
}

// Begins a tick, and returns its number.
static inline int64_t move_ramps(Script *script, BulletmlBody *body) {
    int64_t now = script->now++;
    move_ramp(script, RAMP_DIRECTION, now, &body->direction);
    move_ramp(script, RAMP_SPEED, now, &body->speed);
    move_ramp(script, RAMP_AX, now, &body->ax);
    move_ramp(script, RAMP_AY, now, &body->ay);
    return now;
}

static BulletmlStatus machine_run(BulletmlMachine *machine, uint32_t script,
                                  const BulletmlBody *body, const BulletmlWorld *world);

static inline BulletmlStatus tick_one(BulletmlMachine *machine, uint32_t index, BulletmlBody *body,
                                      const BulletmlWorld *world) {
    Script *script = machine_script(machine, index);
    int64_t now = move_ramps(script, body);
    return script->clock > now ? BULLETML_RUNNING : machine_run(machine, index, body, world);
}

// An emitter runs while any of its top actions does, and vanishes when any of them says so.
G_GNUC_NO_INLINE static BulletmlStatus tick_all(BulletmlMachine *machine, uint32_t index,
                                                BulletmlBody *body, const BulletmlWorld *world) {
    BulletmlStatus all = BULLETML_ENDED;
    for (; index != 0 && all != BULLETML_FAILED; index = machine_script(machine, index)->next) {
        BulletmlStatus status = tick_one(machine, index, body, world);
        if (all == BULLETML_ENDED || status >= BULLETML_VANISHED)
            all = status;
    }
    return all;
}

BulletmlStatus bulletml_tick(BulletmlMachine *machine, BulletmlScript script, BulletmlBody *body,
                             const BulletmlWorld *world) {
    if (G_UNLIKELY(machine_script(machine, script)->next != 0))
        return tick_all(machine, script, body, world);
    return tick_one(machine, script, body, world);
}

bool bulletml_coast(BulletmlMachine *machine, BulletmlScript script, BulletmlBody *body) {
    Script *coasting = machine_script(machine, script);
    if (coasting->next != 0 || coasting->clock <= coasting->now)
        return false;
    move_ramps(coasting, body);
    return true;
}

void bulletml_report_failure(const BulletmlMachine *machine, Diagnostics *diagnostics) {
    static const char *const CAUSES[] = {
        [FAILURE_NEVER_WAITS] = "the pattern loops without waiting: one tick is past the limit "
                                "of " G_STRINGIFY(LIMIT_BULLETML_TICK_STEPS) " steps",
        [FAILURE_TOO_BUSY] = "too many bullets loop without waiting: together they are past the "
                             "limit on steps",
        [FAILURE_TOO_DEEP] = "actions refer to each other without end: they are nested past the "
                             "limit of " G_STRINGIFY(LIMIT_BULLETML_DEPTH),
        [FAILURE_TOO_MANY] =
            "the pattern is past the limit of " G_STRINGIFY(LIMIT_BULLETS) " bullets",
    };
    if (machine->failure == FAILURE_NONE)
        return;
    const Instruction *at = &machine->failed_program->code[machine->failed_at];
    Place place = {.file = machine->failed_program->path, .line = at->line, .column = at->column};
    diagnostics_error(diagnostics, place, "%s", CAUSES[machine->failure]);
}

// What each instruction does. The odd rules are libbulletml's, kept so that patterns written for it
// look as their authors saw them; docs/bulletml.md lists them.

enum {
    CREDIT_EARNED = 100, // by each run and each shot
    MAX_SCRIPTS = 2 * LIMIT_BULLETS,
};

static const double FULL_TURN = 360;
static const double DEFAULT_SPEED = 1;

// One script's instructions in one tick.
typedef struct {
    BulletmlMachine *machine;
    uint32_t index;
    Script *script; // firing may move it
    const BulletmlProgram *program;
    const BulletmlBody *body;
    const BulletmlWorld *world;
    int64_t steps;
    bool vanished;
    Failure failure;

    // Being gathered for a shot, a call or a change; no wait can come between.
    bool shot_has_direction, shot_has_speed;
    int argument_count;
    int64_t term;
} Run;

static double value_of(Run *run, const Instruction *instruction) {
    const BulletmlMachine *machine = run->machine;
    if (instruction->formula.count == 0)
        return instruction->formula.constant;
    run->steps += instruction->formula.count / 8;
    return formula_value(run->program->terms, instruction->formula, &run->script->scope,
                         machine->fixes_rand ? &machine->fixed_rand : NULL);
}

// Directions and speeds

// Into 0 to 360, where 360 stays.
static double wrap(double degrees) {
    if (degrees >= 0 && degrees <= FULL_TURN)
        return degrees;
    double rest = fmod(degrees, FULL_TURN);
    return rest < 0 || (rest == 0 && degrees > 0) ? rest + FULL_TURN : rest;
}

static double aim(const Run *run) {
    double radians =
        maths_atan2(run->world->target_x - run->body->x, run->body->y - run->world->target_y);
    return maths_degrees(radians) + (radians < 0 ? FULL_TURN : 0);
}

// Each result is also the start of the next `sequence`.
static double choose_direction(Run *run, Basis basis, double degrees) {
    Script *script = run->script;
    if (basis == BASIS_ABSOLUTE)
        degrees -= run->program->horizontal ? 90 : 0;
    else if (basis == BASIS_RELATIVE)
        degrees += run->body->direction;
    else if (basis == BASIS_AIM)
        degrees += aim(run);
    else
        degrees = script->has_last_direction ? degrees + script->last_direction : aim(run);
    script->has_last_direction = true;
    script->last_direction = wrap(degrees);
    return script->last_direction;
}

static double choose_speed(Run *run, Basis basis, double speed) {
    Script *script = run->script;
    if (basis == BASIS_RELATIVE)
        speed += run->body->speed;
    else if (basis == BASIS_SEQUENCE)
        speed = script->has_last_speed ? speed + script->last_speed : DEFAULT_SPEED;
    script->has_last_speed = true;
    script->last_speed = speed;
    return speed;
}

static void fire(Run *run, int32_t routine) {
    BulletmlMachine *machine = run->machine;
    if (!run->shot_has_speed)
        choose_speed(run, BASIS_ABSOLUTE, DEFAULT_SPEED);
    if (!run->shot_has_direction)
        choose_direction(run, BASIS_AIM, 0);
    run->shot_has_speed = run->shot_has_direction = false;

    Script *parent = run->script;
    BulletmlShot shot = {run->body->x, run->body->y, parent->last_direction, parent->last_speed,
                         BULLETML_NO_SCRIPT};
    parent->shots++;
    if (routine != NO_ROUTINE) {
        if (machine->scripts.first_free == 0 && machine->scripts.count > MAX_SCRIPTS) {
            run->failure = FAILURE_TOO_MANY;
            return;
        }
        shot.script = machine_add_script(machine, run->program, routine, parent->scope,
                                         rng_mix(parent->key, parent->shots));
    }
    machine->credit += CREDIT_EARNED;
    run->world->fire(run->world->user, &shot);
    run->script = machine_script(machine, run->index);
}

// Changes over time

static void start_ramp(Run *run, RampKind kind, double from, double goal) {
    Script *script = run->script;
    script->ramps_going |= 1U << kind;
    script->ramps[kind] = (Ramp){
        .from = from,
        .slope = run->term > 0 ? (goal - from) / (double)run->term : 0,
        .goal = goal,
        .start = script->clock,
        .end = script->clock + run->term,
    };
}

static double shorter_turn(double from, double to) {
    double turn = to - from;
    double other_way = turn > 0 ? turn - FULL_TURN : turn + FULL_TURN;
    return fabs(turn) < fabs(other_way) ? turn : other_way;
}

static void change_direction(Run *run, Basis basis, double value) {
    double from = run->body->direction;
    double turn = basis == BASIS_SEQUENCE ? value * (double)run->term
                                          : shorter_turn(from, choose_direction(run, basis, value));
    start_ramp(run, RAMP_DIRECTION, from, from + turn);
}

static void change_speed(Run *run, Basis basis, double value) {
    double from = run->body->speed;
    start_ramp(run, RAMP_SPEED, from,
               basis == BASIS_SEQUENCE ? from + value * (double)run->term
                                       : choose_speed(run, basis, value));
}

static void accelerate(Run *run, RampKind kind, double from, Basis basis, double value) {
    if (basis == BASIS_SEQUENCE)
        value = from + value * (double)run->term;
    else if (basis == BASIS_RELATIVE)
        value += from;
    start_ramp(run, kind, from, value);
}

// Repeats and calls

static CallFrame *push_frame(Run *run) {
    CallFrame *frame = machine_push_frame(run->machine, run->script);
    if (frame == NULL)
        run->failure = FAILURE_TOO_DEEP;
    return frame;
}

static void begin_repeat(Run *run, double times) {
    CallFrame *frame = push_frame(run);
    if (frame != NULL)
        frame->turns_left = (int32_t)times;
}

static void end_turn(Run *run, uint32_t start) {
    if (--machine_frame(run->machine, run->script->frame)->turns_left > 0)
        run->script->at = start;
    else
        machine_pop_frame(run->machine, run->script);
}

static void call(Run *run, int32_t routine) {
    Script *script = run->script;
    double *parameters = script->scope.parameters;
    // A call that ends its caller needs no way back, so an action can go round by naming itself.
    if (run->program->code[script->at].opcode != OP_RETURN) {
        CallFrame *frame = push_frame(run);
        if (frame == NULL)
            return;
        frame->return_to = script->at;
        memcpy(frame->parameters, parameters, sizeof frame->parameters);
    }
    for (int i = 0; i < FORMULA_PARAMETERS; i++)
        parameters[i] = i < run->argument_count ? run->machine->arguments[i] : 1;
    run->argument_count = 0;
    script->at = run->program->routines[routine];
}

static void return_to_caller(Run *run) {
    Script *script = run->script;
    const CallFrame *frame = machine_frame(run->machine, script->frame);
    script->at = frame->return_to;
    memcpy(script->scope.parameters, frame->parameters, sizeof frame->parameters);
    machine_pop_frame(run->machine, script);
}

static void execute(Run *run, const Instruction *instruction) {
    double value = value_of(run, instruction);
    switch (instruction->opcode) {
    case OP_LOOP:
        end_turn(run, instruction->target);
        break;
    case OP_RETURN:
        return_to_caller(run);
        break;
    case OP_YIELD:
    case OP_END:
        break;
    case OP_WAIT:
        run->script->clock += value > 0 ? (int64_t)value : 0;
        break;
    case OP_REPEAT:
        begin_repeat(run, value);
        break;
    case OP_ARGUMENT:
        run->machine->arguments[instruction->target] = value;
        run->argument_count = instruction->target + 1;
        break;
    case OP_CALL:
        call(run, instruction->target);
        break;
    case OP_VANISH:
        run->vanished = true;
        break;
    case OP_SHOT_SPEED:
        choose_speed(run, instruction->basis, value);
        run->shot_has_speed = true;
        break;
    case OP_SHOT_DIRECTION:
        choose_direction(run, instruction->basis, value);
        run->shot_has_direction = true;
        break;
    case OP_FIRE:
        fire(run, instruction->target);
        break;
    case OP_TERM:
        run->term = (int64_t)value;
        break;
    case OP_CHANGE_DIRECTION:
        change_direction(run, instruction->basis, value);
        break;
    case OP_CHANGE_SPEED:
        change_speed(run, instruction->basis, value);
        break;
    case OP_ACCEL_X:
        accelerate(run, RAMP_AX, run->body->ax, instruction->basis, value);
        break;
    case OP_ACCEL_Y:
        accelerate(run, RAMP_AY, run->body->ay, instruction->basis,
                   run->program->horizontal ? -value : value);
        break;
    }
}

static void execute_tick(Run *run, int64_t now) {
    for (;;) {
        uint32_t at = run->script->at;
        const Instruction *instruction = &run->program->code[at];
        if (instruction->opcode == OP_END ||
            (instruction->opcode > OP_END && run->script->clock > now))
            return;
        run->script->at++;
        if (instruction->opcode == OP_YIELD)
            return;
        execute(run, instruction);
        if (++run->steps > LIMIT_BULLETML_TICK_STEPS)
            run->failure = FAILURE_NEVER_WAITS;
        if (run->failure != FAILURE_NONE) {
            run->script->at = at;
            return;
        }
    }
}

static BulletmlStatus fail(const Run *run) {
    BulletmlMachine *machine = run->machine;
    if (machine->failure == FAILURE_NONE) {
        machine->failure = run->failure;
        machine->failed_program = run->program;
        machine->failed_at = run->script->at;
    }
    return BULLETML_FAILED;
}

// A script with no instruction left sleeps until its last wait and its last ramp are over.
static BulletmlStatus settle(Script *script) {
    if (script->program->code[script->at].opcode != OP_END)
        return BULLETML_RUNNING;
    for (RampKind kind = 0; kind < RAMP_COUNT; kind++) {
        if (script->ramps_going & (1U << kind))
            script->clock = MAX(script->clock, MAX(script->ramps[kind].end, script->now));
    }
    return script->clock < script->now ? BULLETML_ENDED : BULLETML_RUNNING;
}

// Runs one script's instructions for the tick before its `now`.
static BulletmlStatus machine_run(BulletmlMachine *machine, uint32_t script,
                                  const BulletmlBody *body, const BulletmlWorld *world) {
    Script *running = machine_script(machine, script);
    Run run = {.machine = machine,
               .index = script,
               .script = running,
               .program = running->program,
               .body = body,
               .world = world};
    execute_tick(&run, running->now - 1);
    machine->credit = MIN(machine->credit + CREDIT_EARNED - run.steps, MACHINE_FULL_CREDIT);
    if (machine->credit < 0 && run.failure == FAILURE_NONE)
        run.failure = FAILURE_TOO_BUSY;
    if (run.failure != FAILURE_NONE)
        return fail(&run);
    return run.vanished ? BULLETML_VANISHED : settle(run.script);
}
