// #RANDOM, #IF, #SWITCH and their kin: decides, line by line, which lines count.
//
// Each open construct is a frame on a stack, and a line counts only when every
// frame lets it through. Released charts leave out #ENDIF and #ENDRANDOM freely,
// so each command first closes what cannot still be open.
#pragma once

#include "base/rng.h"
#include "chart/bms_syntax.h"
#include "chart/chart_draft.h"

typedef struct {
    ChartDraft *draft;
    Rng rng;
    GArray *frames;
    size_t blocking_frames;
} BmsControlFlow;

void bms_control_flow_init(BmsControlFlow *flow, ChartDraft *draft);
void bms_control_flow_clear(BmsControlFlow *flow);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BmsControlFlow, bms_control_flow_clear)

// Obeys `command` and returns true if it is one of control flow.
bool bms_control_flow_obey(BmsControlFlow *flow, const BmsCommand *command);

static inline bool bms_control_flow_passes(const BmsControlFlow *flow) {
    return flow->blocking_frames == 0;
}
