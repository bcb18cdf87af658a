// Writes the formations of an act as waves.
#include "shmup/generate/writer.h"

#include <string.h>

enum { TILE_SIZE = 32 };

static void write_place(Writer *writer, const Formation *formation, int x, bool is_flipped) {
    PUT(writer, "  at = (%d, %d)", is_flipped ? FIELD_WIDTH - x : x, formation->y);
}

// All of a wave's keys but its time. `beats` is from its first copy to its last.
static void write_formation(Writer *writer, const Formation *formation, bool is_flipped,
                            double beats) {
    write_place(writer, formation, formation->x, is_flipped);
    PUT(writer, "%s\n       ", is_flipped ? "  flip = true" : "");
    if (formation->path)
        PUT(writer, "  path = %s", formation->path);
    if (formation->enter)
        PUT(writer, "  enter = %s", formation->enter);
    if (formation->count > 1)
        PUT(writer, "  count = %d", formation->count);
    if (formation->count > 1 && (formation->dx != 0 || formation->dy != 0))
        PUT(writer, "  spacing = (%d, %d)", is_flipped ? -formation->dx : formation->dx,
            formation->dy);
    if (formation->count > 1 && beats > 0)
        PUT(writer,
            fmod(beats, formation->count - 1) == 0 ? "  stagger = %.0f" : "  stagger = %.0f/%d",
            fmod(beats, formation->count - 1) == 0 ? beats / (formation->count - 1) : beats,
            formation->count - 1);
    PUT(writer, "%s  color = $figure", formation->is_mirrored ? "  mirror = true" : "");
}

static void write_medics(Writer *writer, const Formation *anchor, Span span, bool is_flipped) {
    enum { BESIDE = 56, BEHIND = 24 };
    Formation medics = *anchor;
    medics.is_mirrored = false;
    medics.x = anchor->is_mirrored ? FIELD_WIDTH / 2 : anchor->x - BESIDE;
    medics.y -= BEHIND;
    medics.count = anchor->is_mirrored || anchor->count > 1 ? 1 : 2;
    medics.dx = 2 * BESIDE;
    writer_open_wave(writer, "Wave", span);
    PUT(writer, "  entity = medic");
    write_formation(writer, &medics, is_flipped, 0);
    PUT(writer, " }\n");
}

// It is relieved every few bars, so that the music stays on the field for a good shot too.
static void write_anchors(Writer *writer, Act *act) {
    const double usual_shift_s = 7, life_share = 0.75;
    const Formation *anchor = act->squads[POST_ANCHOR];
    const Passage *passage = act->passage;
    size_t bars = index_range_length(passage->bars);
    size_t shifts = CLAMP((size_t)(passage->seconds / usual_shift_s + 0.5), 1, bars);
    for (size_t shift = 0; shift < shifts; shift++) {
        const SongForm *form = &writer->draft->form;
        Span span = {song_form_bar(form, passage->bars.first + bars * shift / shifts).beat,
                     song_form_bar(form, passage->bars.first + bars * (shift + 1) / shifts).beat};
        bool is_flipped = act->is_flipped != (shift % 2 == 1) && !anchor->is_mirrored;
        writer_open_wave(writer, "Wave", span);
        PUT(writer, "  entity = %s", writer->draft->cast.crafts[anchor->craft]);
        if (formation_has_crew(anchor))
            PUT(writer, "_%zu", writer_act_number(writer, act));
        writer_health(writer, "health",
                      passage->seconds / (double)shifts * life_share /
                          (anchor->count * (anchor->is_mirrored ? 2 : 1)));
        write_formation(writer, anchor, is_flipped, 0);
        PUT(writer, "%s\n", act_anchors_take_turns(writer->draft, act) ? "  takeTurns = true" : "");
        write_guns(writer, act, POST_ANCHOR, (Mounting){.span = span, .depth = 4});
        PUT(writer, "  }\n");
        if (anchor->has_medics || (act->development > 0 && shift + 1 == shifts))
            write_medics(writer, anchor, span, is_flipped);
    }
}

// On its return a formation is longer, and gains a twin.
static Formation developed(const Formation *formation, int development) {
    Formation grown = *formation;
    if (development > 0 && formation->dx == 0)
        grown.count += formation->count > 1;
    if (development > (formation->dx == 0 && formation->count > 4) &&
        formation->x != FIELD_WIDTH / 2 && formation->dx < 50)
        grown.is_mirrored = true;
    return grown;
}

// The first pass is written in full, and the others extend it.
static void write_passes(Writer *writer, Act *act, Post post) {
    const double shortest_pass = 2, life_s = 0.45;
    Formation formation = developed(act->squads[post], act->development);
    Span whole = act_span(act);
    g_autofree char *name = g_strdup_printf("%s_%zu", post == POST_FLIGHT ? "flight" : "flank",
                                            writer_act_number(writer, act));
    for (int pass = 0; whole.from + pass * formation.period + shortest_pass <= whole.to; pass++) {
        double from = whole.from + pass * formation.period,
               comes = fmax(from - formation.lead_in, 0);
        Span firing = {from, fmin(from + FORMATION_PASS_BEATS, whole.to)};
        bool is_flipped = act->is_flipped != (pass % 2 == 1) && !formation.is_mirrored;
        g_autofree char *heading = g_strdup_printf("Wave %s%s", pass > 0 ? "extends " : "", name);
        writer_open_wave(writer, heading, (Span){comes, comes + formation.life});
        if (pass == 0) {
            PUT(writer, "  entity = %s", writer->draft->cast.crafts[formation.craft]);
            writer_health(writer, "health", life_s);
            write_formation(writer, &formation, is_flipped, formation.trail);
            PUT(writer, "  takeTurns = true\n");
            write_guns(writer, act, post,
                       (Mounting){.span = firing, .says_span = true, .name = "gun", .depth = 4});
            PUT(writer, "  }\n");
            continue;
        }
        if (!formation.is_mirrored) {
            write_place(writer, &formation, formation.x, is_flipped);
            PUT(writer, "  flip = %s", is_flipped ? "true" : "false");
        }
        if (!formation.is_mirrored && formation.dx != 0)
            PUT(writer, "  spacing = (%d, %d)", is_flipped ? -formation.dx : formation.dx,
                formation.dy);
        for (Gun *gun = act->guns; gun < act->guns + act->gun_count; gun++) {
            if (gun->post != post)
                continue;
            writer_wrap(writer, 2, strlen("  Cannon gun { from = 100  to = 100 } }"));
            writer_mark_line(writer, gun);
            PUT(writer, "  Cannon gun { from = %.13g", firing.from);
            writer_key(writer, "to", firing.to);
            write_skips(writer, gun, firing, 4);
            PUT(writer, " }");
        }
        PUT(writer, " }\n");
    }
}

// Lanes share a gunner where there are more of them than the field has room for.
static void write_keyboard(Writer *writer, Act *act) {
    enum { MOST_GUNNERS = 7, SPACING = 50, RAISED = 18 };
    const double life_share = 0.12;
    const Formation *formation = act->squads[POST_FLIGHT];
    Lane lanes[LANE_COUNT];
    size_t count = mode_lanes(writer->draft->chart->mode, lanes),
           gunners = MIN(count, MOST_GUNNERS);
    for (size_t gunner = 0; gunner < gunners; gunner++) {
        Mounting mounting = {.span = act_span(act), .depth = 4};
        for (size_t i = 0; i < count; i++)
            mounting.lanes |= i * gunners / count == gunner ? lane_bit(lanes[i]) : 0;
        writer_open_wave(writer, "Wave", mounting.span);
        PUT(writer, "  entity = %s  at = (%d, %d)  path = %s  color = $figure",
            writer->draft->cast.crafts[formation->craft],
            formation->x + SPACING * (2 * (int)gunner + 1 - (int)gunners) / 2,
            formation->y - RAISED * (int)(gunner % 2), formation->path);
        writer_health(writer, "health", act->passage->seconds * life_share);
        PUT(writer, "\n");
        write_guns(writer, act, POST_FLIGHT, mounting);
        PUT(writer, "  }\n");
    }
}

// Each unit ceases fire before it is level with the ship.
static void write_ground_units(Writer *writer, Act *act) {
    const double last_shot_y = 290, life_s = 0.6;
    Formation formation = *act->squads[POST_SUPPORT];
    Span span = act_span(act);
    formation.count = (int)fmax(floor((span.to - span.from - 4) / formation.trail), 1);
    formation.dx /= MAX(formation.count - 1, 1);
    double beats = floor((last_shot_y - formation.y) / (writer->tiles_per_beat * TILE_SIZE));
    writer_open_wave(writer, "Wave", (Span){span.from, span.from + beats});
    PUT(writer, "  entity = %s", writer->draft->cast.crafts[CRAFT_GROUND]);
    writer_health(writer, "health", life_s);
    write_formation(writer, &formation, act->is_flipped, formation.trail * (formation.count - 1));
    PUT(writer, "\n");
    write_guns(writer, act, POST_SUPPORT, (Mounting){.span = span, .says_span = true, .depth = 4});
    PUT(writer, "  }\n");
}

void write_waves(Writer *writer, Act *act) {
    if (act->squads[POST_ANCHOR])
        write_anchors(writer, act);
    for (Post post = POST_FLIGHT; post <= POST_SUPPORT; post++) {
        if (!act->squads[post])
            continue;
        if (act->squads[post]->kind == FORMATION_GROUND)
            write_ground_units(writer, act);
        else if (act->squads[post]->is_keyboard)
            write_keyboard(writer, act);
        else
            write_passes(writer, act, post);
    }
    write_guns(writer, act, POST_EDGE, (Mounting){.span = act_span(act), .depth = 2});
}

static void write_crewed_craft(Writer *writer, Act *act) {
    bool is_carrier = act->squads[POST_ANCHOR]->craft == CRAFT_CARRIER;
    const char *craft = is_carrier ? "carrier" : "gunship",
               *crew = is_carrier ? "fighter" : "mount";
    size_t number = writer_act_number(writer, act);
    PUT(writer, "\nEntity %s_%zu extends %s { %s = %s_%zu }\n", craft, number, craft,
        is_carrier ? "canProduce" : "allowedTurrets", crew, number);
    PUT(writer, "Entity %s_%zu extends %s {", crew, number, crew);
    if (is_carrier)
        PUT(writer, " renderable = %s", writer->draft->cast.crafts[CRAFT_SMALL]);
    PUT(writer, "\n");
    write_guns(writer, act, POST_CREW, (Mounting){.span = act_span(act), .depth = 2});
    PUT(writer, "}\n");
}

void write_wave_entities(Writer *writer) {
    StageDraft *draft = writer->draft;
    const char *family = draft->cast.boss.family;
    PUT(writer, "\nEntity guard extends sentry { renderable = %s_pod }\n", family);
    PUT(writer, "Entity captain extends bomber { renderable = %s_body }\n", family);
    for (Act *act = draft->acts; act < draft->acts + draft->act_count; act++)
        if (act->squads[POST_ANCHOR] && formation_has_crew(act->squads[POST_ANCHOR]))
            write_crewed_craft(writer, act);
}
