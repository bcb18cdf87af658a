// The inside of a BulletmlMachine. Everything is in two arrays that refer to each other by index,
// so a copy is two memcpy calls. Index 0 of each is unused and means "none".
#pragma once

#include "base/limits.h"
#include "shmup/bulletml/program.h"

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
} Frame;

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

static inline Frame *machine_frame(const BulletmlMachine *machine, uint32_t index) {
    return (Frame *)machine->frames.items + index;
}

// machine.c. Adding to either array may move it.

uint32_t machine_add_script(BulletmlMachine *machine, const BulletmlProgram *program,
                            int32_t routine, FormulaScope scope, uint64_t key);
// NULL if the script, or all of them together, are as deep as they may be.
Frame *machine_push_frame(BulletmlMachine *machine, Script *script);
void machine_pop_frame(BulletmlMachine *machine, Script *script);

// run.c

// Runs one script's instructions for the tick before its `now`.
BulletmlStatus machine_run(BulletmlMachine *machine, uint32_t script, const BulletmlBody *body,
                           const BulletmlWorld *world);
