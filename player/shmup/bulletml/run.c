// What each instruction does. The odd rules are libbulletml's, kept so that patterns written for it
// look as their authors saw them; docs/bulletml.md lists them.
#include "base/limits.h"
#include "base/numbers/maths.h"
#include "shmup/bulletml/machine.h"

#include <math.h>
#include <string.h>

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

static Frame *push_frame(Run *run) {
    Frame *frame = machine_push_frame(run->machine, run->script);
    if (frame == NULL)
        run->failure = FAILURE_TOO_DEEP;
    return frame;
}

static void begin_repeat(Run *run, double times) {
    Frame *frame = push_frame(run);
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
        Frame *frame = push_frame(run);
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
    const Frame *frame = machine_frame(run->machine, script->frame);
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

BulletmlStatus machine_run(BulletmlMachine *machine, uint32_t script, const BulletmlBody *body,
                           const BulletmlWorld *world) {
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
