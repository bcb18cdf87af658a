// Writes each of LR2's objects as one of our elements.
#include "base/keys.h"
#include "skin/frame/expr.h"
#include "skin/lr2/naming.h"
#include "skin/lr2/write.h"

#include <string.h>

// Pictures and fonts: the lines that name them, and the cells that elements take from them.

enum { WHOLE = -1, MOST_CELLS_ACROSS = 32768, THICKEST = 9 };

// In the slots after the skin's own.
static const char *const SONG_PICTURES[] = {"stagefile", "backbmp", "banner"};

// The name that a slot has in the source.
static const char *lr2_slot_name(Importer *importer, Lr2Slot *slot, bool is_font) {
    if (!slot->name)
        slot->name = lr2_name_for(importer, is_font ? NAMES_FONT : NAMES_PICTURE, slot->hint,
                                  is_font ? "font" : "picture");
    return slot->name;
}

static void put_picture(Draft *draft, int number) {
    Importer *importer = draft->importer;
    if (number >= IMAGE_SLOTS && number < IMAGE_SLOTS + (int)G_N_ELEMENTS(SONG_PICTURES)) {
        draft->source = SONG_PICTURES[number - IMAGE_SLOTS];
        return;
    }
    Lr2Slot *slot = number >= 0 && number < IMAGE_SLOTS ? &importer->images[number] : NULL;
    draft->when = when_and(importer->logic, draft->when, slot ? slot->filled : NEVER);
    if (slot && draft->when != NEVER)
        draft->source = lr2_slot_name(importer, slot, false);
    else if (slot && slot->problem)
        lr2_draft_refuse(draft, "%s", slot->problem);
    else
        lr2_draft_refuse(draft, "no #IMAGE fills slot %d", number);
}

// Returns how many cells lie along the axis.
static int put_axis(Draft *draft, const Row *source, int size_cell, const char *name) {
    int count = CLAMP(lr2_row_number(source, size_cell + SRC_ACROSS - SRC_W), 1, MOST_CELLS_ACROSS);
    int size = lr2_row_number(source, size_cell);
    if (size == WHOLE && count > 1)
        lr2_draft_put(draft, draft->what, "%s: auto", name);
    else if (size != WHOLE && size / count > 0)
        lr2_draft_put(draft, draft->what, "%s: %d", name, size / count);
    else if (size != WHOLE)
        lr2_draft_refuse(draft, "its cells have no size");
    return count;
}

// Gives the draft the picture in a #SRC_ row's slot, and its cells. Returns how many there are.
static int lr2_cells_put(Draft *draft, const Row *source) {
    int slot = lr2_row_number(source, SRC_SLOT);
    if (slot == SLOT_BLACK || slot == SLOT_WHITE) {
        draft->source = "white";
        draft->importer->white_picture = lr2_picture_white(draft->importer);
        return 1;
    }
    put_picture(draft, slot);
    if (lr2_row_number(source, SRC_W) != WHOLE)
        lr2_draft_put(draft, draft->what, "x: %d", lr2_row_number(source, SRC_X));
    if (lr2_row_number(source, SRC_H) != WHOLE)
        lr2_draft_put(draft, draft->what, "y: %d", lr2_row_number(source, SRC_Y));
    int across = put_axis(draft, source, SRC_W, "w");
    int down = put_axis(draft, source, SRC_H, "h");
    if (across > 1)
        lr2_draft_put(draft, draft->what, "nx: %d", across);
    if (down > 1)
        lr2_draft_put(draft, draft->what, "ny: %d", down);
    return across * down;
}

static const char *spell_path(Importer *importer, const Source *source) {
    if (!source->choice)
        return importer_text(importer, "\"%s\"", source->path);
    if (!source->choice->has_other_uses)
        return source->choice->variable;
    const char *star = strchr(source->path, '*');
    g_autofree char *before = g_strndup(source->path, (size_t)(star - source->path));
    return importer_text(importer, "%s + %s + %s", lr2_spell_text(importer, before),
                         source->choice->variable, lr2_spell_text(importer, star + 1));
}

static void put_system_font(Draft *draft, const Row *row) {
    static const char *const TYPES[] = {"default", "edge", "aa", "edgeaa"};
    enum { SIZE = 1, THICKNESS, TYPE };
    lr2_draft_put(draft, draft->what, "size: %d, weight: %d, type: %s",
                  MAX(lr2_row_number(row, SIZE), 1),
                  CLAMP(lr2_row_number(row, THICKNESS), 0, THICKEST),
                  TYPES[(size_t)lr2_row_number(row, TYPE) % G_N_ELEMENTS(TYPES)]);
}

void lr2_write_source(Importer *importer, const Item *item, GArray *lines) {
    const Source *source = item->source;
    bool is_font = source->kind != SOURCE_IMAGE;
    Draft draft = lr2_draft_new(importer, is_font ? "font_source" : "image_source", item->when);
    draft.source = lr2_slot_name(importer, source->slot, is_font);
    if (source->kind == SOURCE_SYSTEM_FONT) {
        draft.when = when_without(importer->logic, draft.when, source->slot->has_bitmap);
        put_system_font(&draft, source->row);
    } else {
        lr2_draft_put(&draft, draft.what, "%s, color_key: #%06x%s", spell_path(importer, source),
                      (unsigned)source->color_key, is_font ? ", fallback: true" : "");
    }
    if (is_font && when_at_load(importer->logic, draft.when) != draft.when) {
        importer_note(
            importer, source->row->place,
            "a font cannot depend on the chart or the play, so the first of its number is used");
        draft.when = when_at_load(importer->logic, draft.when);
    }
    lr2_draft_finish(&draft, lines);
}

// Pictures, numbers, bars and text.

// Starts the element of an object with #DST_ rows, and its motion. `timer` is theirs.
static Draft lr2_element_begin(Importer *importer, const Object *object, const char *kind,
                               int timer, Motion *motion) {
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
    // LR2 has no lift. As in beatoraja, what belongs to the judge line goes up with it; notes and
    // bar lines do so by themselves.
    ObjectKind own = object->spec->kind;
    bool is_lifted = own == OBJECT_JUDGE_LINE || own == OBJECT_JUDGE || own == OBJECT_COMBO ||
                     own == OBJECT_LIFT_COVER || own == OBJECT_HIDDEN_COVER;
    if (own != OBJECT_LANE && own != OBJECT_BAR_LINE)
        lr2_motion_follow(&draft, motion,
                          (is_lifted ? OFFSET_LIFT : 0) |
                              (own == OBJECT_HIDDEN_COVER ? OFFSET_HIDDEN : 0));
    return draft;
}

// Adds the cycle of `frames` pictures, if there is one, and then the motion.
static void lr2_element_animate(Draft *draft, const Object *object, const Motion *motion,
                                int frames) {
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

// Finishes it, and tallies the object's #SRC_ line.
static void lr2_element_end(Draft *draft, const Object *object, GArray *lines) {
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
static const ForeignId *put_value(Draft *draft, const Row *source, int cell, IdKind kind) {
    static const char *const NOUNS[] = {[IDS_NUMBER] = "number",
                                        [IDS_BARGRAPH] = "bargraph",
                                        [IDS_SLIDER] = "slider",
                                        [IDS_TEXT] = "text"};
    const ForeignId *id = lr2_id_find(kind, lr2_row_number(source, cell));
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
    if (lr2_row_is(object->source, "#SRC_IMAGESET"))
        lr2_draft_refuse(&draft, "sets of pictures are not read");
    if (object->spec->kind >= OBJECT_JUDGE_LINE && object->index > importer->has_two_sides)
        lr2_draft_refuse(&draft, "it is another player's");
    lr2_element_animate(&draft, object, &motion,
                        is_plain ? 1 : lr2_cells_put(&draft, object->source));
    lr2_element_end(&draft, object, lines);
}

// It slides out from behind a line, which goes up with the lift unless the row says otherwise.
static void write_cover(Importer *importer, const Object *object, GArray *lines) {
    enum { EDGE = SRC_OP1, FOLLOWS_LIFT };
    guint first = lines->len;
    write_image(importer, object, lines);
    int edge = lr2_row_number(object->source, EDGE);
    if (edge <= 0 || lines->len == first)
        return;
    const Line *image = &g_array_index(lines, Line, first);
    if (*image->text == '/')
        return;
    bool follows = !*lr2_row_text(object->source, FOLLOWS_LIFT) ||
                   lr2_row_number(object->source, FOLLOWS_LIFT) != 0;
    const char *lift =
        follows ? importer_text(importer, " - %s * lift_ratio", lr2_lane_height(importer)) : "";
    Line open = {image->when, importer_text(importer, "group {w: %d, h: %d%s, clip: true,",
                                            importer->canvas.width, edge, lift)};
    g_array_insert_val(lines, first, open);
    g_array_append_vals(lines, &(Line){open.when, "}"}, 1);
}

// Adds a number's cells and places. Returns how many sets of digits it has.
static int lr2_element_put_digits(Draft *draft, const Row *source) {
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
    const ForeignId *id = put_value(&draft, source, SRC_OP1, IDS_NUMBER);
    lr2_element_animate(&draft, object, &motion, lr2_element_put_digits(&draft, source));
    if (id && id->only_if)
        lr2_draft_put(&draft, draft.conditions, "%s", id->only_if);
    bool has_sign =
        g_ptr_array_find(draft.what, importer_text(importer, "type: %d", (int)DIGITS_SIGNED), NULL);
    if (id && id->is_signed && !has_sign)
        lr2_draft_put(&draft, draft.conditions, "%s >= 0", id->one_side);
    lr2_element_end(&draft, object, lines);
}

// Adds a rate, or in beatoraja's form a number between the two that follow in the next cell but
// one.
static void put_rate(Draft *draft, const Object *object, int cell, IdKind kind) {
    const Row *source = object->source;
    if (!object->spec->is_extended) {
        put_value(draft, source, cell, kind);
        return;
    }
    const ForeignId *id = lr2_id_find(IDS_NUMBER, lr2_row_number(source, cell));
    double least = lr2_row_number(source, cell + 2), most = lr2_row_number(source, cell + 3);
    if (!id || least == most)
        lr2_draft_refuse(draft, "number %d has no counterpart, or no range",
                         lr2_row_number(source, cell));
    else
        lr2_draft_put(draft, draft->what, "clamp(((%s) - (%s)) / %s, 0, 1)", id->one_side,
                      lr2_spell_number(draft->importer, least),
                      lr2_spell_number(draft->importer, most - least));
}

static void write_bargraph(Importer *importer, const Object *object, GArray *lines) {
    Motion motion;
    Draft draft = begin(importer, object, "bargraph", &motion);
    motion.keeps_signs = true;
    put_rate(&draft, object, SRC_OP1, IDS_BARGRAPH);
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
    put_rate(&draft, object, SRC_OP3, IDS_SLIDER);
    lr2_draft_put(&draft, draft.what, "direction: %s, range: %d",
                  DIRECTIONS[(size_t)lr2_row_number(source, SRC_OP1) % G_N_ELEMENTS(DIRECTIONS)],
                  lr2_row_number(source, SRC_OP2));
    lr2_element_animate(&draft, object, &motion, lr2_cells_put(&draft, source));
    lr2_element_end(&draft, object, lines);
}

static void write_button(Importer *importer, const Object *object, GArray *lines) {
    int number = lr2_row_number(object->source, SRC_OP1);
    const ForeignId *id = lr2_id_find(IDS_BUTTON, number);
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

// Where the turntable plays itself and has a picture for that.
static const When *has_auto_picture(Importer *importer, const Object *object) {
    Object like = *object;
    like.is_auto = true;
    const GPtrArray *pictures = lr2_objects_like(importer, like);
    const When *when = NEVER;
    for (guint i = 0; i < pictures->len && importer_spend(importer, 1); i++)
        when = when_or(importer->logic, when, ((const Object *)pictures->pdata[i])->latest);
    return when_and(importer->logic, when, lr2_option_test(importer, "auto_scratch"));
}

static Draft begin_note_picture(Importer *importer, const Object *object, const char *type,
                                int *cells) {
    Draft draft = lr2_draft_new(importer, "note", object->latest);
    bool is_lane = object->index >= 0 && object->index < BMS_LANE_COUNT;
    if (!is_lane)
        lr2_draft_refuse(&draft, "there is no lane %d", object->index);
    else if (object->latest == NEVER)
        lr2_draft_refuse(&draft, "a later row for its lane takes its place");
    else if (lane_is_scratch((Lane)object->index) && object->is_auto)
        draft.shown = lr2_option_test(importer, "auto_scratch");
    else if (lane_is_scratch((Lane)object->index))
        draft.shown = when_without(importer->logic, ALWAYS, has_auto_picture(importer, object));
    else if (object->is_auto)
        lr2_draft_refuse(&draft, "only a turntable can play itself");
    lr2_draft_put(&draft, draft.what, "index: %d", object->index);
    if (strcmp(type, "note") != 0)
        lr2_draft_put(&draft, draft.what, "type: %s", type);
    *cells = lr2_cells_put(&draft, object->source);
    return draft;
}

static void lr2_write_note_picture(Importer *importer, const Object *object, GArray *lines) {
    int cells = 0;
    Draft draft = begin_note_picture(importer, object, object->spec->note_type, &cells);
    int cycle = lr2_row_number(object->source, SRC_CYCLE);
    Timer timer = lr2_timer_of(importer, lr2_row_number(object->source, SRC_TIMER));
    bool cycles = cells > 1 && cycle > 0 && timer.name;
    if (cycles) {
        lr2_draft_put(&draft, draft.what, "cycle: %s", lr2_spell_number(importer, cycle / 1000.0));
        lr2_timer_put(&draft, timer);
    }
    // Rows for every lane that plays itself are the custom, so they get no comment each.
    importer_tally(importer, object->source, lr2_draft_finish(&draft, lines));
    // A body moves only while it is held.
    ObjectSpec idle = {.kind = OBJECT_NOTE_PICTURE, .note_type = "long_body_off"};
    if (cycles && strcmp(object->spec->note_type, "long_body_on") == 0 &&
        lr2_objects_like(importer, (Object){&idle, object->is_auto, .index = object->index})->len ==
            0) {
        Draft still = begin_note_picture(importer, object, "long_body_off", &cells);
        lr2_draft_finish(&still, lines);
    }
}

static bool is_played(const Importer *importer, int lane) {
    for (Mode mode = 0; mode < MODE_COUNT && lane >= 0 && lane < BMS_LANE_COUNT; mode++) {
        if (importer->modes >> mode & 1U && mode_has_lane(mode, (Lane)lane))
            return true;
    }
    return false;
}

static void lr2_write_lane(Importer *importer, const Object *object, GArray *lines) {
    // Skins park the lanes that they have no use for, and the first lane says how far notes fall.
    if (!is_played(importer, object->index))
        return;
    Motion motion;
    Draft draft = lr2_element_begin(importer, object, "note",
                                    lr2_row_number(object->keys->pdata[0], DST_TIMER), &motion);
    motion.is_lane = true;
    lr2_draft_put(&draft, draft.what, "index: %d, body: between", object->index);
    lr2_element_animate(&draft, object, &motion, 1);
    lr2_element_end(&draft, object, lines);
}

// In the order of a gauge's set of cells.
static const char *const GAUGE_TYPES[] = {"hard_on", "normal_on", "hard_off", "normal_off"};
enum { GAUGE_SET = G_N_ELEMENTS(GAUGE_TYPES) };

static const char *write_gauge_picture(const Draft *gauge, const Object *object, int type,
                                       GArray *lines) {
    const Row *source = object->source;
    int set_size = object->spec->is_extended ? 2 * GAUGE_SET : GAUGE_SET;
    Importer *importer = gauge->importer;
    Draft draft = lr2_draft_new(importer, "groovegauge", gauge->when);
    draft.shown = gauge->shown;
    lr2_draft_put(&draft, draft.what, "type: %s", GAUGE_TYPES[type]);
    int sets = lr2_cells_put(&draft, source) / set_size;
    if (sets == 0)
        lr2_draft_refuse(&draft, "a gauge needs %d cells", set_size);
    int cycle = lr2_row_number(source, SRC_CYCLE);
    Timer timer = lr2_timer_of(importer, lr2_row_number(source, SRC_TIMER));
    if (sets > 1 && cycle > 0 && timer.name)
        lr2_draft_put(&draft, draft.what, "cell: %d + %d * (floor(%d * %s / %s) %% %d)", type,
                      set_size, sets, timer.name, lr2_spell_number(importer, cycle / 1000.0), sets);
    else
        lr2_draft_put(&draft, draft.what, "cell: %d", type);
    return lr2_draft_finish(&draft, lines);
}

static void lr2_write_gauge(Importer *importer, const Object *object, GArray *lines) {
    const Row *source = object->source;
    Motion motion;
    Draft draft = lr2_element_begin(importer, object, "groovegauge",
                                    lr2_row_number(object->keys->pdata[0], DST_TIMER), &motion);
    if (object->index != 0)
        lr2_draft_refuse(&draft, "it is another player's");
    lr2_draft_put(&draft, draft.what, "dx: %d, dy: %d", lr2_row_number(source, SRC_OP1),
                  lr2_row_number(source, SRC_OP2));
    lr2_element_animate(&draft, object, &motion, 1);
    for (int type = 0; type < GAUGE_SET && !draft.problem; type++)
        draft.problem = write_gauge_picture(&draft, object, type, lines);
    lr2_element_end(&draft, object, lines);
}

static void lr2_write_judge(Importer *importer, const Object *object, GArray *lines);

static void lr2_write_combo(Importer *importer, const Object *object, GArray *lines);

void lr2_write_object(Importer *importer, const Object *object, GArray *lines) {
    static void (*const WRITERS[])(Importer *, const Object *, GArray *) = {
        [OBJECT_IMAGE] = write_image,
        [OBJECT_NUMBER] = write_number,
        [OBJECT_BARGRAPH] = write_bargraph,
        [OBJECT_SLIDER] = write_slider,
        [OBJECT_TEXT] = write_text,
        [OBJECT_BUTTON] = write_button,
        [OBJECT_BGA] = write_bga,
        [OBJECT_JUDGE_LINE] = write_image,
        [OBJECT_BAR_LINE] = write_image,
        [OBJECT_GAUGE] = lr2_write_gauge,
        [OBJECT_JUDGE] = lr2_write_judge,
        [OBJECT_COMBO] = lr2_write_combo,
        [OBJECT_HIDDEN_COVER] = write_cover,
        [OBJECT_LIFT_COVER] = write_cover,
        [OBJECT_LANE] = lr2_write_lane,
        [OBJECT_NOTE_PICTURE] = lr2_write_note_picture,
    };
    WRITERS[object->spec->kind](importer, object, lines);
}

// Notes, the gauge, and the judgement with its combo.

enum { GRADES = 6, FIRST_WITH_COMBO = 3 };

// The combos of a judgement, or the judgements of a combo.
static const GPtrArray *partners_of(Importer *importer, const Object *object) {
    ObjectSpec spec = *object->spec;
    spec.kind = spec.kind == OBJECT_JUDGE ? OBJECT_COMBO : OBJECT_JUDGE;
    return lr2_objects_like(importer, (Object){&spec, .index = object->index});
}

// Where both are placed.
static const When *shared_by(Importer *importer, const Object *object, const Object *partner) {
    bool counts = importer_spend(importer, 1) && partner->keys->len > 0;
    return counts ? when_and(importer->logic, object->when, partner->when) : NEVER;
}

static const char *combo_name(Importer *importer, const Object *object) {
    return importer->has_two_sides ? importer_text(importer, "side_combo[%d]", object->spec->side)
                                   : "combo";
}

static Draft begin_graded(Importer *importer, const Object *object, const char *kind,
                          Motion *motion) {
    int side = object->spec->side;
    Draft draft = lr2_element_begin(importer, object, kind, TIMER_JUDGE + side, motion);
    lr2_motion_add_offset(importer, motion, lr2_offset_of_judge(importer));
    if (object->index < 0 || object->index >= GRADES) {
        lr2_draft_refuse(&draft, "there is no judgement %d", object->index);
        return draft;
    }
    int grade = GRADES - 1 - object->index;
    if (importer->has_two_sides)
        lr2_draft_put(&draft, draft.conditions, "side_grade[%d] == %d", side, grade);
    else
        lr2_draft_put(&draft, draft.conditions, "%s",
                      lr2_id_find(IDS_OPTION, OPTION_FIRST_GRADE + grade)->one_side);
    return draft;
}

static double half_digit(const Object *combo) {
    return lr2_row_number(combo->keys->pdata[0], DST_W) / 2.0;
}

static bool shifts(const Object *judge) {
    return lr2_row_number(judge->source, SRC_OP1) == 0 && judge->index >= FIRST_WITH_COMBO;
}

static void write_word(Importer *importer, const Object *object, const When *when,
                       const Object *combo, GArray *lines) {
    Motion motion;
    Draft draft = begin_graded(importer, object, combo ? "judge" : "image", &motion);
    draft.when = when;
    if (combo)
        lr2_draft_put(&draft, draft.what, "%s, dx: %s", combo_name(importer, object),
                      lr2_spell_number(importer, -half_digit(combo)));
    lr2_element_animate(&draft, object, &motion, lr2_cells_put(&draft, object->source));
    lr2_element_end(&draft, object, lines);
}

// beatoraja offers it with each of LR2's skins, above the word for PGREAT. The sizes are its own.
static void write_judge_detail(Importer *importer, const Object *judge, GArray *lines) {
    enum { USUAL_HEIGHT = 720, TEXT_HEIGHT = 16, GAP = 5 };
    const Row *key = judge->keys->pdata[0];
    int side = judge->spec->side, height = TEXT_HEIGHT * importer->canvas.height / USUAL_HEIGHT;
    for (int is_number = 0; is_number < 2 && side <= importer->has_two_sides; is_number++) {
        const When *chosen = lr2_option_by_id(importer, OPTION_NO_JUDGE_DETAIL + 1 + is_number);
        Draft draft =
            lr2_draft_new(importer, "text", when_and(importer->logic, judge->when, chosen));
        const char *delay = importer_text(importer, "side_delay[%d]", side);
        if (is_number)
            lr2_draft_put(&draft, draft.what, "\"{-%s:+.0}\"", delay);
        else
            lr2_draft_put(&draft, draft.what, "%s < 0 ? \"FAST\" : \"SLOW\"", delay);
        lr2_draft_put(&draft, draft.what, "timer: side_judge[%d], until: 0.5", side);
        if (!is_number)
            lr2_draft_put(&draft, draft.conditions, "side_grade[%d] > 0", side);
        lr2_draft_put(&draft, draft.where, "x: %d, y: %d - %s * lift_ratio, h: %d, ax: center",
                      lr2_row_number(key, DST_X) + lr2_row_number(key, DST_W) / 2,
                      lr2_row_number(key, DST_Y) - GAP - height, lr2_lane_height(importer), height);
        lr2_draft_put(&draft, draft.where,
                      "weight: bold, outline: 1, color: %s < 0 ? #50a0ff : #ff6050", delay);
        lr2_draft_finish(&draft, lines);
    }
}

static void lr2_write_judge(Importer *importer, const Object *object, GArray *lines) {
    const GPtrArray *combos = partners_of(importer, object);
    const When *rest = object->when;
    for (guint i = 0; i < combos->len && shifts(object); i++) {
        const When *when =
            when_and(importer->logic, rest, shared_by(importer, object, combos->pdata[i]));
        if (when != NEVER)
            write_word(importer, object, when, combos->pdata[i], lines);
        rest = when_without(importer->logic, rest, when);
    }
    if (rest != NEVER)
        write_word(importer, object, rest, NULL, lines);
    if (object->index == GRADES - 1)
        write_judge_detail(importer, object, lines);
}

static void lr2_write_combo(Importer *importer, const Object *object, GArray *lines) {
    const GPtrArray *judges = partners_of(importer, object);
    const char *combo = combo_name(importer, object);
    bool has_combo = object->index >= FIRST_WITH_COMBO;
    for (guint i = 0; i < judges->len && has_combo; i++) {
        const When *when = shared_by(importer, object, judges->pdata[i]);
        if (when == NEVER)
            continue;
        Motion motion;
        Draft draft = begin_graded(importer, object, "number", &motion);
        draft.when = when;
        motion.keeps_signs = true;
        motion.on = judges->pdata[i];
        const char *digits = shifts(motion.on) ? importer_text(importer, "digits(%s)", combo)
                                               : importer_text(importer, "(digits(%s) - 1)", combo);
        motion.add_x = importer_text(importer, " - %s * %s",
                                     lr2_spell_number(importer, half_digit(object)), digits);
        lr2_draft_put(&draft, draft.what, "%s", combo);
        lr2_element_animate(&draft, object, &motion,
                            lr2_element_put_digits(&draft, object->source));
        lr2_element_end(&draft, object, lines);
    }
    importer_tally(importer, object->source,
                   has_combo ? "no judgement is placed for it to follow"
                             : "only GOOD, GREAT and PGREAT show a combo");
}
