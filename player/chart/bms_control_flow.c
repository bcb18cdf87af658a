#include "chart/bms_control_flow.h"

#include <string.h>

// Keeps these draws apart from the lane shuffle's, which uses the same seed.
#define RANDOM_STREAM_KEY 0x52414E444F4DU

typedef enum {
    FRAME_RANDOM,
    FRAME_LONE_IF, // an #IF with no #RANDOM: it matches nothing and ends at #ENDIF
    FRAME_SWITCH,
} FrameKind;

typedef struct {
    FrameKind kind;
    int32_t value;
    bool blocks;
    bool in_block;      // between #IF and #ENDIF
    bool matched;       // an arm of this #IF, or a case of this #SWITCH, was taken
    bool skipped;       // #SKIP was reached
    guint switch_depth; // the stack's height up to the nearest #SWITCH; 0 if none
} BlockFrame;

void bms_control_flow_init(BmsControlFlow *flow, ChartDraft *draft) {
    *flow = (BmsControlFlow){
        .draft = draft,
        .rng = rng_keyed(draft->options->seed, RANDOM_STREAM_KEY, 0),
        .frames = g_array_new(false, false, sizeof(BlockFrame)),
    };
}

void bms_control_flow_clear(BmsControlFlow *flow) {
    g_clear_pointer(&flow->frames, g_array_unref);
}

static BlockFrame *frame_at_depth(const BmsControlFlow *flow, guint depth) {
    return depth == 0 ? NULL : &g_array_index(flow->frames, BlockFrame, depth - 1);
}

static BlockFrame *top_frame(const BmsControlFlow *flow) {
    return frame_at_depth(flow, flow->frames->len);
}

static guint switch_depth(const BmsControlFlow *flow) {
    return flow->frames->len == 0 ? 0 : top_frame(flow)->switch_depth;
}

static void set_blocking(BmsControlFlow *flow, BlockFrame *frame, bool blocks) {
    flow->blocking_frames -= frame->blocks;
    frame->blocks = blocks;
    flow->blocking_frames += frame->blocks;
}

static BlockFrame *push_frame(BmsControlFlow *flow, FrameKind kind, int32_t value) {
    BlockFrame frame = {
        .kind = kind,
        .value = value,
        .switch_depth = kind == FRAME_SWITCH ? flow->frames->len + 1 : switch_depth(flow),
    };
    g_array_append_val(flow->frames, frame);
    set_blocking(flow, top_frame(flow), kind == FRAME_SWITCH);
    return top_frame(flow);
}

static void pop_to_depth(BmsControlFlow *flow, guint depth) {
    while (flow->frames->len > depth) {
        set_blocking(flow, top_frame(flow), false);
        g_array_set_size(flow->frames, flow->frames->len - 1);
    }
}

static void pop_frame(BmsControlFlow *flow) {
    pop_to_depth(flow, flow->frames->len - 1);
}

// A #RANDOM outside its #IF blocks ends as soon as anything else needs it gone.
// Two of them are never neighbours, since the second replaces the first.
static bool is_idle_random(const BlockFrame *frame) {
    return frame != NULL && frame->kind == FRAME_RANDOM && !frame->in_block;
}

// The frame of the innermost open #IF, made the top one; NULL if there is none.
static BlockFrame *return_to_open_block(BmsControlFlow *flow, const BmsCommand *command) {
    guint depth = flow->frames->len - is_idle_random(top_frame(flow));
    BlockFrame *frame = frame_at_depth(flow, depth);
    if (frame == NULL || !frame->in_block) {
        chart_draft_warn(flow->draft, command->line, "#%s has no #IF before it", command->name);
        return NULL;
    }
    pop_to_depth(flow, depth);
    return frame;
}

static BlockFrame *find_switch(BmsControlFlow *flow, const BmsCommand *command) {
    BlockFrame *frame = frame_at_depth(flow, switch_depth(flow));
    if (frame == NULL)
        chart_draft_warn(flow->draft, command->line, "#%s has no #SWITCH before it", command->name);
    return frame;
}

static int32_t draw_number(BmsControlFlow *flow, int32_t highest) {
    if (!bms_control_flow_passes(flow))
        return 0;
    const ChartOptions *options = flow->draft->options;
    Chart *chart = flow->draft->chart;
    int32_t value = 1;
    if (options->random_mode == CHART_RANDOM_FIXED && options->random_value != 0)
        value = options->random_value;
    else if (options->random_mode == CHART_RANDOM_SEEDED && highest > 1)
        value = 1 + (int32_t)rng_below(&flow->rng, (uint32_t)highest);
    else if (options->random_mode == CHART_RANDOM_GIVEN &&
             chart->random_count < options->random_count)
        value = options->randoms[chart->random_count];
    value = MAX(value, 0);
    LIST_APPEND(chart->randoms, chart->random_count, value);
    return value;
}

static void obey_set_random(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    if (is_idle_random(top_frame(flow)))
        pop_frame(flow);
    push_frame(flow, FRAME_RANDOM, number);
}

static void obey_random(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    obey_set_random(flow, command, draw_number(flow, number));
}

static void enter_arm(BmsControlFlow *flow, BlockFrame *frame, bool condition) {
    bool taken = condition && !frame->matched;
    frame->matched |= taken;
    set_blocking(flow, frame, !taken);
}

static void obey_if(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    BlockFrame *frame = top_frame(flow);
    if (frame == NULL || frame->kind == FRAME_SWITCH) {
        chart_draft_warn(flow->draft, command->line,
                         "#IF has no #RANDOM before it; its lines are skipped");
        frame = push_frame(flow, FRAME_LONE_IF, 0);
    } else if (frame->in_block) {
        chart_draft_warn(flow->draft, command->line, "#ENDIF is missing before this #IF");
    }
    frame->in_block = true;
    frame->matched = false;
    enter_arm(flow, frame, frame->kind == FRAME_RANDOM && frame->value == number);
}

static void obey_else_if(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    BlockFrame *frame = return_to_open_block(flow, command);
    if (frame != NULL)
        enter_arm(flow, frame, frame->kind == FRAME_RANDOM && frame->value == number);
}

static void obey_else(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    BlockFrame *frame = return_to_open_block(flow, command);
    if (frame != NULL)
        enter_arm(flow, frame, frame->kind == FRAME_RANDOM);
}

static void obey_end_if(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    BlockFrame *frame = return_to_open_block(flow, command);
    if (frame == NULL)
        return;
    frame->in_block = false;
    set_blocking(flow, frame, false);
    if (frame->kind == FRAME_LONE_IF)
        pop_frame(flow);
}

static void obey_end_random(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    if (flow->frames->len > 0 && top_frame(flow)->kind != FRAME_SWITCH)
        pop_frame(flow);
}

static void obey_set_switch(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    push_frame(flow, FRAME_SWITCH, number);
}

static void obey_switch(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    push_frame(flow, FRAME_SWITCH, draw_number(flow, number));
}

// Once a label has matched, lines fall through the later ones until #SKIP.
static void enter_label(BmsControlFlow *flow, BlockFrame *frame, bool matches) {
    pop_to_depth(flow, frame->switch_depth);
    frame->matched |= matches;
    set_blocking(flow, frame, !frame->matched || frame->skipped);
}

static void obey_case(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    BlockFrame *frame = find_switch(flow, command);
    if (frame != NULL)
        enter_label(flow, frame, frame->value == number);
}

static void obey_default(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    BlockFrame *frame = find_switch(flow, command);
    if (frame != NULL)
        enter_label(flow, frame, true);
}

static void obey_skip(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    BlockFrame *frame = find_switch(flow, command);
    if (frame != NULL && bms_control_flow_passes(flow)) {
        frame->skipped = true;
        set_blocking(flow, frame, true);
    }
}

static void obey_end_switch(BmsControlFlow *flow, const BmsCommand *command, int32_t number) {
    BlockFrame *frame = find_switch(flow, command);
    if (frame != NULL)
        pop_to_depth(flow, frame->switch_depth - 1);
}

typedef struct {
    const char *name;
    void (*obey)(BmsControlFlow *flow, const BmsCommand *command, int32_t number);
    bool takes_number;
} ControlCommand;

static const ControlCommand COMMANDS[] = {
    {.name = "IF", .obey = obey_if, .takes_number = true},
    {.name = "ENDIF", .obey = obey_end_if},
    {.name = "RANDOM", .obey = obey_random, .takes_number = true},
    {.name = "SETRANDOM", .obey = obey_set_random, .takes_number = true},
    {.name = "ELSEIF", .obey = obey_else_if, .takes_number = true},
    {.name = "ELSE", .obey = obey_else},
    {.name = "ENDRANDOM", .obey = obey_end_random},
    {.name = "SWITCH", .obey = obey_switch, .takes_number = true},
    {.name = "SETSWITCH", .obey = obey_set_switch, .takes_number = true},
    {.name = "CASE", .obey = obey_case, .takes_number = true},
    {.name = "DEF", .obey = obey_default},
    {.name = "SKIP", .obey = obey_skip},
    {.name = "ENDSW", .obey = obey_end_switch},
    // Slips found in released charts.
    {.name = "RONDAM", .obey = obey_random, .takes_number = true},
    {.name = "IFEND", .obey = obey_end_if},
    {.name = "END", .obey = obey_end_if}, // "#END IF"
};

// The number may follow the name with no blank, as in "#IF1".
static bool is_named(const BmsCommand *command, const ControlCommand *known) {
    if (command->name[0] != known->name[0] || !g_str_has_prefix(command->name, known->name))
        return false;
    if (strcmp(command->name, "END") == 0)
        return g_ascii_strcasecmp(command->value, "IF") == 0;
    char next = command->name[strlen(known->name)];
    return next == '\0' || (known->takes_number && g_ascii_isdigit(next));
}

static int32_t read_number(BmsControlFlow *flow, const BmsCommand *command,
                           const ControlCommand *known) {
    size_t length = strlen(known->name);
    const char *text = command->name_length > length ? command->text + length : command->value;
    const char *rest = NULL;
    double number = 0;
    if (bms_parse_number(text, &number, &rest))
        return (int32_t)CLAMP(number, INT32_MIN, INT32_MAX);
    chart_draft_warn(flow->draft, command->line, "#%s needs a number", known->name);
    return 0;
}

bool bms_control_flow_obey(BmsControlFlow *flow, const BmsCommand *command) {
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++) {
        const ControlCommand *known = &COMMANDS[i];
        if (is_named(command, known)) {
            known->obey(flow, command, known->takes_number ? read_number(flow, command, known) : 0);
            return true;
        }
    }
    return false;
}
