#include "history/stored_play.h"

#include "base/error.h"
#include "base/text.h"
#include "chart/chart_pack.h"
#include "rules/replay.h"

enum { SHORT_HASH_LENGTH = 12 };

static bool judge_again(StoredPlay *play, GError **error) {
    const PlayRecord *record = play->record;
    if (!record->options || !record->replay || !record->chart_snapshot)
        return error_set(error, ERROR_NOT_FOUND, "the play has no replay");
    PlayOptions options;
    if (!play_options_from_text(record->options, &options, error))
        return false;
    play->chart = chart_unpack(g_bytes_get_data(record->chart_snapshot, NULL),
                               g_bytes_get_size(record->chart_snapshot), error);
    if (!play->chart)
        return false;
    g_autoptr(GArray) events = replay_decode(g_bytes_get_data(record->replay, NULL),
                                             g_bytes_get_size(record->replay), error);
    if (!events)
        return false;
    play->sheet = sheet_new(play->chart, &options);
    play->judge = judge_replay(play->sheet, (const KeyEvent *)(void *)events->data, events->len,
                               record->abandoned ? record->ended_us : JUDGE_FOREVER);
    return true;
}

StoredPlay *stored_play_load(ScoreDb *scores, int64_t id, GError **error) {
    g_autoptr(StoredPlay) play = g_new0(StoredPlay, 1);
    play->record = scores_load_play(scores, id, error);
    return play->record && judge_again(play, error) ? g_steal_pointer(&play) : NULL;
}

void stored_play_free(StoredPlay *play) {
    if (!play)
        return;
    g_clear_pointer(&play->judge, judge_free);
    g_clear_pointer(&play->sheet, sheet_free);
    g_clear_pointer(&play->chart, chart_free);
    play_record_free(play->record);
    g_free(play);
}

int lamp_from_name(const char *name) {
    return name ? text_index(name, LAMP_NAMES, LAMP_COUNT) : NO_LAMP;
}

const char *chart_record_key(const ChartRecord *chart) {
    return chart->sha256 ? chart->sha256 : chart->md5;
}

char *chart_record_label(const ChartRecord *chart) {
    g_autoptr(GString) label = g_string_new(chart->title);
    if (chart->subtitle && *chart->subtitle && !g_str_has_suffix(label->str, chart->subtitle))
        g_string_append_printf(label, "%s%s", label->len ? " " : "", chart->subtitle);
    if (label->len == 0)
        g_string_printf(label, "(%.*s)", SHORT_HASH_LENGTH, chart_record_key(chart));
    else if (chart->mode && chart->level > 0 && !g_str_has_suffix(label->str, "]"))
        g_string_append_printf(label, " [%s %d]", chart->mode, chart->level);
    return g_utf8_make_valid(label->str, -1);
}
