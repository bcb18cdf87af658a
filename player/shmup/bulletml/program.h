// The compiled form of a BulletML file: a list of instructions, with a routine for each labelled
// element that is used and for each bullet that has actions.
#pragma once

#include "shmup/bulletml/bulletml.h"
#include "shmup/bulletml/formula.h"

enum { NO_ROUTINE = -1 };

typedef enum {
    // These take no time, and follow a wait at once.
    OP_LOOP,   // back to `target` while the repeat has turns left
    OP_RETURN, // to the caller, and its parameters
    OP_YIELD,  // between a bullet's actions: go on in the next tick, without moving the clock
    OP_END,

    OP_WAIT,
    OP_REPEAT,
    OP_ARGUMENT, // parameter `target` of the coming call
    OP_CALL,     // routine `target`
    OP_VANISH,

    OP_SHOT_SPEED,
    OP_SHOT_DIRECTION,
    OP_FIRE, // with routine `target` as the bullet's script, or NO_ROUTINE

    OP_TERM, // how many ticks the coming changes take
    OP_CHANGE_DIRECTION,
    OP_CHANGE_SPEED,
    OP_ACCEL_X,
    OP_ACCEL_Y,
} Opcode;

// An element's `type`, in the order of their names.
typedef enum { BASIS_AIM, BASIS_ABSOLUTE, BASIS_RELATIVE, BASIS_SEQUENCE } Basis;

typedef struct {
    Opcode opcode;
    Basis basis;
    Formula formula;
    int32_t target;
    int line, column;
} Instruction;

struct BulletmlProgram {
    char *path;
    Instruction *code;
    Term *terms;
    uint32_t *routines; // where each starts in `code`
    size_t top_count;   // the first routines are the emitter's scripts
    bool horizontal;
    bool aims;
};
