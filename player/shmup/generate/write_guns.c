// A gun is written as a cannon with a rule, such as `onSound`, or else as a list of beats.
#include "shmup/generate/writer.h"

#include <string.h>

static Tint tint_of(const Gun *gun) {
    static const Tint TINTS[DUTY_COUNT] = {
        [DUTY_LEAD] = TINT_LEAD,    [DUTY_STRAY] = TINT_LEAD,    [DUTY_HOLD] = TINT_LEAD,
        [DUTY_COUNTER] = TINT_HUNT, [DUTY_SHELLING] = TINT_HUNT, [DUTY_FILL] = TINT_HUNT};
    return TINTS[gun->duty];
}

void write_pattern_name(Writer *writer, const Attack *attack) {
    g_autofree char *name = g_ascii_strdown(attack->name, -1);
    PUT(writer, "%s%s", attack->kind == ATTACK_SIGNATURE ? "boss_" : "", name);
}

static bool has_barrel(const Cast *cast, const Act *act, const Gun *gun) {
    const Formation *squad = act->squads[gun->post == POST_CREW ? POST_ANCHOR : POST_SUPPORT];
    if (gun->post == POST_CREW)
        return squad ? squad->craft == CRAFT_GUNSHIP : cast->boss.has_guns;
    return gun->post == POST_SUPPORT && squad->kind == FORMATION_GROUND && !cast->has_silos;
}

// What is fired from beside the ship, or from any edge, is slower.
static void write_attack(Writer *writer, const Act *act, const Gun *gun, int depth) {
    const Cast *cast = &writer->draft->cast;
    Tint tint = tint_of(gun);
    writer_wrap(writer, depth, strlen("  pattern = boss_cascade  density = 0.00"));
    PUT(writer, "  pattern = ");
    write_pattern_name(writer, gun->attack);
    if (gun->density != 1)
        PUT(writer, "  density = %.3g", gun->density);
    if (gun->swing > 0) {
        writer_wrap(writer, depth, strlen("  angle = 25  alternate = 2"));
        PUT(writer, "  angle = %d  alternate = 2", gun->swing);
    }
    writer_wrap(writer, depth, strlen("  color = $figure  speedScale = $speed"));
    PUT(writer, "  color = $%s  speedScale = $%s", TINT_NAMES[tint],
        gun->post == POST_SUPPORT || gun->post == POST_EDGE ? "slow" : "speed");
    if (!gun->attack->has_own_bullets) {
        writer_wrap(writer, depth, strlen("  projectileRenderable = diamond"));
        PUT(writer, "  projectileRenderable = %s", ART_NAMES[cast->bullets[tint]]);
    }
    if (has_barrel(cast, act, gun)) {
        writer_wrap(writer, depth, strlen("  horzTurnSpeed = 240  exitPoint = (0, 14)"));
        PUT(writer, "  horzTurnSpeed = 240  exitPoint = (0, 14)");
    }
}

static bool is_in(Span span, Moment at) {
    return at.beat >= span.from && at.beat < span.to;
}

void write_skips(Writer *writer, const Gun *gun, Span span, int depth) {
    bool has_any = false;
    for (guint i = 0; i < gun->skips->len; i++) {
        Moment at = g_array_index(gun->skips, Moment, i);
        if (!is_in(span, at))
            continue;
        PUT(writer, "%s", has_any ? "," : "");
        writer_wrap(writer, depth, strlen("  skip = (1000.125)"));
        PUT(writer, "%s", has_any ? " " : "  skip = (");
        writer_beat(writer, at);
        has_any = true;
    }
    PUT(writer, "%s", has_any ? ")" : "");
}

static void write_lanes(Writer *writer, LaneSet lanes) {
    const char *before = lanes & (lanes - 1) ? "(" : "";
    PUT(writer, "onNotes = %s", lanes == ANY_LANE ? "any" : "");
    for (Lane lane = 0; lanes != ANY_LANE && lane < LANE_COUNT; lane++) {
        if (!(lanes & lane_bit(lane)))
            continue;
        PUT(writer, lane_side(lane) == 0 ? "%s%s" : "%s\"%s\"", before, lane_name(lane));
        before = ", ";
    }
    PUT(writer, "%s", lanes != ANY_LANE && lanes & (lanes - 1) ? ")" : "");
}

static void write_rule(Writer *writer, const Line *line) {
    if (line->lanes != 0)
        write_lanes(writer, line->lanes);
    for (int i = 0; i < line->instrument_count; i++)
        PUT(writer, "%s\"%s\"",
            i > 0                        ? ", "
            : line->instrument_count > 1 ? "onSound = ("
                                         : "onSound = ",
            (const char *)writer->draft->instruments.globs->pdata[line->instruments[i]]);
    PUT(writer, "%s", line->instrument_count > 1 ? ")" : "");
    if (line->is_offbeat)
        PUT(writer, "  offset = 1/2  burst = 1/2  rest = 1/2");
}

static void write_cannon(Writer *writer, const Act *act, Gun *gun, Mounting mounting) {
    Span span = {fmax(mounting.span.from, gun->line.from), fmin(mounting.span.to, gun->line.to)};
    if (span.from >= span.to)
        return;
    int depth = mounting.depth + (int)strlen("Cannon ");
    Line line = gun->line;
    line.lanes = mounting.lanes ? mounting.lanes : line.lanes;
    writer_mark_line(writer, gun);
    PUT(writer, "%*sCannon %s%s{ ", mounting.depth, "", mounting.name ? mounting.name : "",
        mounting.name ? " " : "");
    write_rule(writer, &line);
    if (gun->gap > 0)
        writer_key(writer, "shootDelay", gun->gap);
    if (mounting.says_span || gun->duty == DUTY_FILL) {
        writer_wrap(writer, depth, strlen("  from = 100  to = 100"));
        writer_key(writer, "from", span.from);
        writer_key(writer, "to", span.to);
    }
    if (gun->attack->length > 0) // or a long note would lengthen it
        writer_key(writer, "length", gun->attack->length);
    PUT(writer, "%s", mounting.is_flipped ? "  flip = true" : "");
    write_attack(writer, act, gun, depth);
    write_skips(writer, gun, span, depth);
    PUT(writer, " }\n");
}

// In halves of a beat; 0 leaves a stream its own length.
static double length_of(const Chart *chart, const Cue *cue) {
    const double longest = 1e5;
    double end = tempo_map_at_time(&chart->tempo, cue->at.time_s + cue->length_s).beat;
    return cue->length_s > 0 ? CLAMP(floor((end - cue->at.beat) * 2 + 1e-6) / 2, 0.5, longest) : 0;
}

static bool is_skipped(const Gun *gun, Moment at) {
    const double same_time_s = 1e-4;
    for (guint i = 0; i < gun->skips->len; i++)
        if (fabs(g_array_index(gun->skips, Moment, i).time_s - at.time_s) < same_time_s)
            return true;
    return false;
}

// Writes the first of `cues` with all of its length, and removes them.
static void write_volley(Writer *writer, const Act *act, Gun *gun, Mounting mounting,
                         GArray *cues) {
    const Chart *chart = writer->draft->chart;
    bool is_of_entity = gun->post == POST_CREW || gun->post == POST_WINGS;
    int depth = mounting.depth + (int)strlen("Volley ");
    double length = length_of(chart, &g_array_index(cues, Cue, 0));
    writer_mark_line(writer, gun);
    PUT(writer, "%*s%s = (", mounting.depth, "",
        is_of_entity ? "Cannon { onBeats" : "Volley { beat");
    guint kept = 0;
    for (guint i = 0; i < cues->len; i++) {
        Cue cue = g_array_index(cues, Cue, i);
        if (length_of(chart, &cue) != length) {
            g_array_index(cues, Cue, kept++) = cue;
            continue;
        }
        if (i > 0) {
            PUT(writer, ",");
            writer_wrap(writer, depth + 1, strlen(" 1000.125"));
            PUT(writer, " ");
        }
        writer_beat(writer, cue.at);
    }
    g_array_set_size(cues, kept);
    PUT(writer, ")%s", mounting.is_flipped ? "  flip = true" : "");
    if (length > 0)
        writer_key(writer, "length", length);
    write_attack(writer, act, gun, depth);
    PUT(writer, " }\n");
}

// A rule counts in beats, so it needs a steady tempo. Otherwise the beats are listed.
static void write_gun(Writer *writer, const Act *act, Gun *gun, Mounting mounting) {
    if (act->passage->is_steady && (gun->line.lanes != 0 || gun->line.instrument_count > 0)) {
        write_cannon(writer, act, gun, mounting);
        return;
    }
    g_autoptr(GArray) cues = line_thinned(&gun->line, gun->gap * act->passage->beat_s);
    for (guint i = cues->len; i-- > 0;) {
        Moment at = g_array_index(cues, Cue, i).at;
        if (!is_in(mounting.span, at) || is_skipped(gun, at))
            g_array_remove_index(cues, i);
    }
    while (cues->len > 0)
        write_volley(writer, act, gun, mounting, cues);
}

void write_guns(Writer *writer, Act *act, Post post, Mounting mounting) {
    for (Gun *gun = act->guns; gun < act->guns + act->gun_count; gun++)
        if (gun->post == post)
            write_gun(writer, act, gun, mounting);
}
