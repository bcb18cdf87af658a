// The scripts' memory, and the part of a tick that needs no instruction: most ticks only move a
// ramp.
#include "shmup/bulletml/machine.h"

#include "base/limits.h"

#include <string.h>

enum { MAX_FRAMES = 8 * LIMIT_BULLETS };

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
    pool_grow(&machine->frames, sizeof(Frame));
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
    pool_copy(&copy.frames, &from->frames, sizeof(Frame));
    *to = copy;
}

void bulletml_machine_fix_rand(BulletmlMachine *machine, double value) {
    machine->fixes_rand = true;
    machine->fixed_rand = value;
}

uint32_t machine_add_script(BulletmlMachine *machine, const BulletmlProgram *program,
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

Frame *machine_push_frame(BulletmlMachine *machine, Script *script) {
    uint32_t index = machine->frames.first_free;
    if (script->depth == LIMIT_BULLETML_DEPTH || (index == 0 && machine->frames.count > MAX_FRAMES))
        return NULL;
    if (index != 0)
        machine->frames.first_free = machine_frame(machine, index)->below;
    else
        index = pool_grow(&machine->frames, sizeof(Frame));
    Frame *frame = machine_frame(machine, index);
    frame->below = script->frame;
    script->frame = index;
    script->depth++;
    return frame;
}

void machine_pop_frame(BulletmlMachine *machine, Script *script) {
    uint32_t index = script->frame;
    Frame *frame = machine_frame(machine, index);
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

static inline BulletmlStatus tick_one(BulletmlMachine *machine, uint32_t index, BulletmlBody *body,
                                      const BulletmlWorld *world) {
    Script *script = machine_script(machine, index);
    int64_t now = script->now++;
    move_ramp(script, RAMP_DIRECTION, now, &body->direction);
    move_ramp(script, RAMP_SPEED, now, &body->speed);
    move_ramp(script, RAMP_AX, now, &body->ax);
    move_ramp(script, RAMP_AY, now, &body->ay);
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

// Shortens `until` to the ramp's end, and returns its slope.
static double coast_along(const Script *script, RampKind kind, double value, int64_t *until) {
    const Ramp *ramp = &script->ramps[kind];
    if (!is_going(script, kind))
        return 0;
    // A ramp that a lagging clock has just started begins with a jump.
    bool is_even = ramp_value(ramp, script->now - 1) == value;
    *until = MIN(*until, is_even ? ramp->end : script->now);
    return ramp->slope;
}

BulletmlCoast bulletml_coast(BulletmlMachine *machine, BulletmlScript script,
                             const BulletmlBody *body) {
    Script *waiting = machine_script(machine, script);
    BulletmlCoast coast = {0};
    if (waiting->next != 0)
        return coast;
    int64_t until = waiting->clock;
    coast.turn = coast_along(waiting, RAMP_DIRECTION, body->direction, &until);
    coast.speed_change = coast_along(waiting, RAMP_SPEED, body->speed, &until);
    coast.ax_change = coast_along(waiting, RAMP_AX, body->ax, &until);
    coast.ay_change = coast_along(waiting, RAMP_AY, body->ay, &until);
    coast.ticks = (uint32_t)MAX(until - waiting->now, 0);
    waiting->now += coast.ticks;
    return coast;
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
