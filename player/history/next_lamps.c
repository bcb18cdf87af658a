#include "history/next_lamps.h"

#include "history/stored_play.h"
#include "rules/gauges.h"

#include <glib/gi18n.h>

enum { CLOSE_NOTES = 10, CLOSE_PERCENT = 2 };

static Gauges gauges_of_kind(const Sheet *sheet, GaugeKind kind) {
    Sheet trial = *sheet;
    trial.options.gauge = kind;
    trial.options.gauge_shift = SHIFT_NONE;
    trial.options.course = trial.options.carry.present = false;
    trial.options.gauge_family = GAUGE_FAMILY_OWN;
    Gauges gauges;
    gauges_init(&gauges, &trial);
    return gauges;
}

static bool is_miss(const Judgement *judgement) {
    return judgement->what == JUDGED_MINE || !grade_is_hit(judgement->grade);
}

// A forgiven note becomes a GREAT; a forgiven mine or empty POOR never happened.
static void apply(Gauges *gauges, const Chart *chart, const Judgement *judgement, bool forgiven) {
    bool is_note = judgement->what == JUDGED_NOTE || judgement->what == JUDGED_END;
    if (forgiven && is_note)
        gauges_apply_grade(gauges, GRADE_GREAT, 1);
    else if (!forgiven && judgement->what == JUDGED_MINE)
        gauges_apply_damage(gauges, chart->mines[judgement->note].damage);
    else if (!forgiven)
        gauges_apply_grade(gauges, judgement->grade, 1);
}

// Each miss that would be the gauge's last is forgiven.
static int misses_to_survive(const StoredPlay *play, GaugeKind kind) {
    size_t count = 0;
    const Judgement *judgements = judge_judgements(play->judge, &count);
    Gauges gauges = gauges_of_kind(play->sheet, kind);
    int forgiven = 0;
    for (size_t i = 0; i < count; i++) {
        Gauges trial = gauges;
        apply(&trial, play->chart, &judgements[i], false);
        bool fatal = gauges_dead(&trial);
        apply(&gauges, play->chart, &judgements[i], fatal);
        forgiven += fatal;
    }
    return forgiven;
}

static bool clears_keeping(const StoredPlay *play, GaugeKind kind, int misses_kept) {
    size_t count = 0;
    const Judgement *judgements = judge_judgements(play->judge, &count);
    Gauges gauges = gauges_of_kind(play->sheet, kind);
    for (size_t i = 0; i < count; i++)
        apply(&gauges, play->chart, &judgements[i], is_miss(&judgements[i]) && misses_kept-- <= 0);
    return gauges_status(&gauges).clearing;
}

// A groove gauge forgets, so the last misses are the ones to forgive. G_MAXINT if none would do.
static int misses_to_clear(const StoredPlay *play, GaugeKind kind) {
    const Totals *totals = judge_totals(play->judge);
    int misses = totals_misses(totals) + totals->mines_hit;
    if (!clears_keeping(play, kind, 0))
        return G_MAXINT;
    int kept = 0;
    for (int too_many = misses + 1; too_many - kept > 1;) {
        int middle = (kept + too_many) / 2;
        *(clears_keeping(play, kind, middle) ? &kept : &too_many) = middle;
    }
    return misses - kept;
}

static int notes_short_of(const StoredPlay *play, Lamp lamp) {
    const int *grades = judge_totals(play->judge)->grades;
    int breaks = grades[GRADE_BAD] + grades[GRADE_POOR];
    switch (lamp) {
    case LAMP_EASY:
        return misses_to_clear(play, GAUGE_EASY);
    case LAMP_NORMAL:
        return misses_to_clear(play, GAUGE_NORMAL);
    case LAMP_HARD:
        return misses_to_survive(play, GAUGE_HARD);
    case LAMP_EXHARD:
        return misses_to_survive(play, GAUGE_EXHARD);
    case LAMP_FULL_COMBO: // where an empty POOR breaks the combo, that alone may be what is left
        return breaks ? breaks : grades[GRADE_EMPTY_POOR];
    case LAMP_PERFECT:
        return breaks + grades[GRADE_GOOD];
    default:
        return breaks + grades[GRADE_GOOD] + grades[GRADE_GREAT];
    }
}

static bool measure_distance(ScoreDb *scores, NextLamp *next) {
    const PlayRecord *record = next->play;
    ChartBests bests;
    if (!record->finished ||
        !scores_chart_bests(scores, &record->chart, record->rules, record->ln, &bests, NULL))
        return false;
    next->lamp = (Lamp)MAX(lamp_from_name(bests.lamp), LAMP_FAILED);
    if (next->lamp == LAMP_MAX)
        return false;
    g_autoptr(StoredPlay) play = stored_play_load(scores, record->id, NULL);
    if (!play)
        return false;
    next->next = MAX(next->lamp + 1, LAMP_EASY);
    next->notes = play->sheet->counted_notes;
    next->notes_short = notes_short_of(play, next->next);
    return next->notes_short <= MAX(CLOSE_NOTES, next->notes * CLOSE_PERCENT / 100);
}

static void next_lamp_clear(void *next) {
    play_record_free(((NextLamp *)next)->play);
}

static int closest_first(const void *a, const void *b) {
    const NextLamp *first = a, *second = b;
    return first->notes_short != second->notes_short ? first->notes_short - second->notes_short
                                                     : (int)first->next - (int)second->next;
}

GArray *next_lamps_load(ScoreDb *scores, const ScoreFilter *filter, int charts, GError **error) {
    ScoreFilter candidates = filter ? *filter : (ScoreFilter){0};
    candidates.limited = true;
    candidates.limit = charts;
    g_autoptr(GPtrArray) plays = scores_cleanest_plays(scores, &candidates, error);
    if (!plays)
        return NULL;
    GArray *list = g_array_new(FALSE, FALSE, sizeof(NextLamp));
    g_array_set_clear_func(list, next_lamp_clear);
    for (guint i = 0; i < plays->len; i++) {
        NextLamp next = {.play = plays->pdata[i]};
        if (measure_distance(scores, &next)) {
            plays->pdata[i] = NULL;
            g_array_append_val(list, next);
        }
    }
    g_array_sort(list, closest_first);
    return list;
}

char *next_lamp_words(const NextLamp *next) {
    g_autofree char *lamp = g_strdelimit(g_strdup(LAMP_NAMES[next->next]), "_", ' ');
    int count = next->notes_short;
    if (count == 0)
        return g_strdup_printf(_("ready for %s"), lamp);
    return g_strdup_printf(next->next <= LAMP_FULL_COMBO
                               ? ngettext("%d miss from %s", "%d misses from %s", count)
                               : ngettext("%d note from %s", "%d notes from %s", count),
                           count, lamp);
}
