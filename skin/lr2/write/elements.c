// Pictures, numbers, bars and text.
#include "skin/frame/expr.h"
#include "skin/lr2/write/write.h"

#include <string.h>

Draft lr2_element_begin(Importer *importer, const Object *object, const char *kind, int timer,
                        Motion *motion) {
    Draft draft = lr2_draft_new(importer, kind, object->when);
    const Row *first = object->keys->pdata[0];
    *motion = (Motion){object->keys, lr2_timer_of(importer, timer), .is_picture = true};
    motion->is_black = object->source && object->spec->kind != OBJECT_BGA &&
                       lr2_row_number(object->source, SRC_SLOT) == SLOT_BLACK;
    if (!motion->timer.name)
        lr2_draft_refuse(&draft, "timer %d never starts here", timer);
    for (int cell = DST_OP1; cell <= DST_OP3; cell++) {
        const When *holds = lr2_option_in_play(importer, first, cell);
        if (when_and(importer->logic, holds, draft.when) == NEVER)
            lr2_draft_refuse(&draft, "it needs option %d, which never holds here",
                             lr2_row_number(first, cell));
        draft.shown = when_and(importer->logic, draft.shown, holds);
    }
    return draft;
}

void lr2_element_animate(Draft *draft, const Object *object, const Motion *motion, int frames) {
    const Row *first = object->keys->pdata[0];
    int cycle = frames > 1 ? lr2_row_number(object->source, SRC_CYCLE) : 0;
    int id = cycle > 0 ? lr2_row_number(object->source, SRC_TIMER) : TIMER_SCENE;
    Timer cells = lr2_timer_of(draft->importer, id);
    if (object->spec->kind == OBJECT_IMAGE && id == lr2_row_number(first, DST_TIMER))
        cells.start_ms += lr2_row_number(first, DST_TIME);
    bool cycles = cycle > 0 && cells.name;
    if (cycles)
        lr2_draft_put(draft, draft->what, "cycle: %s",
                      lr2_spell_number(draft->importer, cycle / 1000.0));
    lr2_motion_put_time(draft, motion, cycles ? &cells : NULL);
    lr2_motion_put_values(draft, motion);
}

void lr2_element_end(Draft *draft, const Object *object, GArray *lines) {
    Importer *importer = draft->importer;
    const Row *row = object->source ? object->source : object->keys->pdata[0];
    const char *problem = lr2_draft_finish(draft, lines);
    if (object->source)
        importer_tally(importer, row, problem);
    else if (problem)
        importer_note(importer, row->place, "%s is left out: %s", row->cells[0], problem);
    if (problem)
        g_array_append_vals(lines,
                            &(Line){when_at_load(importer->logic, object->when),
                                    importer_text(importer, "// Line %d, %s, is left out: %s.",
                                                  row->place.line, row->cells[0], problem)},
                            1);
}

static Draft begin(Importer *importer, const Object *object, const char *kind, Motion *motion) {
    return lr2_element_begin(importer, object, kind,
                             lr2_row_number(object->keys->pdata[0], DST_TIMER), motion);
}

// Adds the value that a cell of the #SRC_ row names.
static const Lr2Id *put_value(Draft *draft, const Row *source, int cell, IdKind kind) {
    static const char *const NOUNS[] = {[IDS_NUMBER] = "number",
                                        [IDS_BARGRAPH] = "bargraph",
                                        [IDS_SLIDER] = "slider",
                                        [IDS_TEXT] = "text"};
    const Lr2Id *id = lr2_id_find(kind, lr2_row_number(source, cell));
    if (id)
        lr2_draft_put(draft, draft->what, "%s", id->one_side);
    else
        lr2_draft_refuse(draft, "%s %d has no counterpart", NOUNS[kind],
                         lr2_row_number(source, cell));
    return id;
}

static void write_image(Importer *importer, const Object *object, GArray *lines) {
    int slot = lr2_row_number(object->source, SRC_SLOT);
    bool is_plain = slot == SLOT_BLACK || slot == SLOT_WHITE;
    bool is_bar_line = object->spec->kind == OBJECT_BAR_LINE;
    Motion motion;
    Draft draft = begin(importer, object,
                        is_bar_line ? "bar_line"
                        : is_plain  ? "rect"
                                    : "image",
                        &motion);
    motion.is_picture = !is_plain;
    if (object->spec->kind != OBJECT_IMAGE && object->index > importer->has_two_sides)
        lr2_draft_refuse(&draft, "it is another player's");
    // LR2 has no lift. Ours raises the place where notes are due, so the line has to go along.
    if (object->spec->kind == OBJECT_JUDGE_LINE)
        motion.add_y = " * (1 - lift_ratio)";
    lr2_element_animate(&draft, object, &motion,
                        is_plain ? 1 : lr2_cells_put(&draft, object->source));
    lr2_element_end(&draft, object, lines);
}

int lr2_element_put_digits(Draft *draft, const Row *source) {
    static const char *const ALIGNMENTS[] = {"right", "left", "center"};
    int cells = lr2_cells_put(draft, source);
    DigitSet set = cells % DIGITS_SIGNED == 0   ? DIGITS_SIGNED
                   : cells % DIGITS_PADDED == 0 ? DIGITS_PADDED
                                                : DIGITS_PLAIN;
    if (cells % (int)set != 0)
        lr2_draft_refuse(draft, "its %d cells are not sets of 10, 11 or 24", cells);
    if (set != DIGITS_PLAIN)
        lr2_draft_put(draft, draft->what, "type: %d", (int)set);
    int places = lr2_row_number(source, SRC_OP3);
    if (places > 0)
        lr2_draft_put(draft, draft->what, "digit: %d",
                      MIN(places + (set == DIGITS_SIGNED), MAX_DIGITS));
    int alignment = lr2_row_number(source, SRC_OP2);
    if (alignment > 0 && alignment < (int)G_N_ELEMENTS(ALIGNMENTS))
        lr2_draft_put(draft, draft->what, "align: %s", ALIGNMENTS[alignment]);
    else if (set == DIGITS_PLAIN)
        lr2_draft_put(draft, draft->what, "pad: blank");
    return cells / (int)set;
}

static void write_number(Importer *importer, const Object *object, GArray *lines) {
    const Row *source = object->source;
    Motion motion;
    Draft draft = begin(importer, object, "number", &motion);
    motion.keeps_signs = true;
    const Lr2Id *id = put_value(&draft, source, SRC_OP1, IDS_NUMBER);
    lr2_element_animate(&draft, object, &motion, lr2_element_put_digits(&draft, source));
    if (id && id->only_if)
        lr2_draft_put(&draft, draft.conditions, "%s", id->only_if);
    bool has_sign =
        g_ptr_array_find(draft.what, importer_text(importer, "type: %d", (int)DIGITS_SIGNED), NULL);
    if (id && id->is_signed && !has_sign)
        lr2_draft_put(&draft, draft.conditions, "%s >= 0", id->one_side);
    lr2_element_end(&draft, object, lines);
}

static void write_bargraph(Importer *importer, const Object *object, GArray *lines) {
    Motion motion;
    Draft draft = begin(importer, object, "bargraph", &motion);
    motion.keeps_signs = true;
    put_value(&draft, object->source, SRC_OP1, IDS_BARGRAPH);
    if (lr2_row_number(object->source, SRC_OP2) != 0)
        lr2_draft_put(&draft, draft.what, "direction: vertical");
    lr2_element_animate(&draft, object, &motion, lr2_cells_put(&draft, object->source));
    lr2_element_end(&draft, object, lines);
}

static void write_slider(Importer *importer, const Object *object, GArray *lines) {
    static const char *const DIRECTIONS[] = {"up", "right", "down", "left"};
    const Row *source = object->source;
    Motion motion;
    Draft draft = begin(importer, object, "slider", &motion);
    put_value(&draft, source, SRC_OP3, IDS_SLIDER);
    lr2_draft_put(&draft, draft.what, "direction: %s, range: %d",
                  DIRECTIONS[(size_t)lr2_row_number(source, SRC_OP1) % G_N_ELEMENTS(DIRECTIONS)],
                  lr2_row_number(source, SRC_OP2));
    lr2_element_animate(&draft, object, &motion, lr2_cells_put(&draft, source));
    lr2_element_end(&draft, object, lines);
}

static void write_button(Importer *importer, const Object *object, GArray *lines) {
    int number = lr2_row_number(object->source, SRC_OP1);
    const Lr2Id *id = lr2_id_find(IDS_BUTTON, number);
    Motion motion;
    Draft draft = begin(importer, object, "image", &motion);
    int cells = lr2_cells_put(&draft, object->source);
    if (id && cells > 1)
        lr2_draft_put(&draft, draft.what, "cell: %s", id->one_side);
    else if (cells > 1)
        importer_note(importer, object->source->place,
                      "button %d has no counterpart, so it shows its first cell", number);
    lr2_element_animate(&draft, object, &motion, 1);
    lr2_element_end(&draft, object, lines);
}

static void write_text(Importer *importer, const Object *object, GArray *lines) {
    enum { FONT = 2, ID, ALIGNMENT };
    const Row *source = object->source;
    Motion motion;
    Draft draft = begin(importer, object, "text", &motion);
    motion.is_text = true;
    motion.is_picture = motion.is_black = false;
    put_value(&draft, source, ID, IDS_TEXT);
    int number = lr2_row_number(source, FONT);
    Lr2Slot *font = number >= 0 && number < FONT_SLOTS ? &importer->fonts[number] : NULL;
    if (font && when_without(importer->logic, object->when, font->filled) == NEVER)
        draft.source = lr2_slot_name(importer, font, true);
    lr2_element_animate(&draft, object, &motion, 1);
    int alignment = lr2_row_number(source, ALIGNMENT);
    if (alignment == 1 || alignment == 2)
        lr2_draft_put(&draft, draft.where, "ax: %s", alignment == 1 ? "center" : "right");
    lr2_element_end(&draft, object, lines);
}

static void write_bga(Importer *importer, const Object *object, GArray *lines) {
    static const char *const LAYERS[] = {"base", "layer", "miss"};
    Motion motion;
    Draft draft = begin(importer, object, "bga", &motion);
    motion.is_picture = false;
    for (int i = 0; i < (int)G_N_ELEMENTS(LAYERS); i++) {
        if (lr2_row_number(object->source, SRC_OP1 + i) != 0)
            lr2_draft_put(&draft, draft.what, "%s: false", LAYERS[i]);
    }
    if (motion.timer.name != lr2_timer_of(importer, TIMER_PLAY).name)
        lr2_draft_put(&draft, draft.conditions, "play");
    lr2_element_animate(&draft, object, &motion, 1);
    lr2_element_end(&draft, object, lines);
}

void lr2_write_object(Importer *importer, const Object *object, GArray *lines) {
    static void (*const WRITERS[])(Importer *, const Object *, GArray *) = {
        [OBJECT_IMAGE] = write_image,       [OBJECT_NUMBER] = write_number,
        [OBJECT_BARGRAPH] = write_bargraph, [OBJECT_SLIDER] = write_slider,
        [OBJECT_TEXT] = write_text,         [OBJECT_BUTTON] = write_button,
        [OBJECT_BGA] = write_bga,           [OBJECT_JUDGE_LINE] = write_image,
        [OBJECT_BAR_LINE] = write_image,    [OBJECT_GAUGE] = lr2_write_gauge,
        [OBJECT_JUDGE] = lr2_write_judge,   [OBJECT_COMBO] = lr2_write_combo,
        [OBJECT_LANE] = lr2_write_lane,     [OBJECT_NOTE_PICTURE] = lr2_write_note_picture,
    };
    WRITERS[object->spec->kind](importer, object, lines);
}
