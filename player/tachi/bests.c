#include "tachi/bests.h"

#include "base/error.h"
#include "db/scores/rivals.h"
#include "history/tachi.h"
#include "rules/options.h"
#include "tachi/api.h"

#include <glib/gi18n.h>

enum { MD5_DIGITS = 32, SHA256_DIGITS = 64, STRINGS_BYTES = 1 << 16 };

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static const char *hash_of(const char *text, size_t digits, GStringChunk *strings) {
    if (!text || strspn(text, "0123456789abcdefABCDEF") != digits || text[digits] != '\0')
        return NULL;
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return g_string_chunk_insert(strings, lower);
}

// Tachi ranks only plays under LR2's rules, with plain long notes.
static RivalBest best_of(const json_t *score, const json_t *chart, GStringChunk *strings) {
    const json_t *optional = json_object_get(score, "optional");
    int notes = tachi_count(chart, "notecount");
    return (RivalBest){.sha256 = hash_of(text_of(chart, "hashSHA256"), SHA256_DIGITS, strings),
                       .md5 = hash_of(text_of(chart, "hashMD5"), MD5_DIGITS, strings),
                       .rules = RULES_NAMES[RULES_LR2],
                       .ln = LN_MODE_NAMES[LN_MODE_LN],
                       .lamp = tachi_lamp_name(text_of(score, "lamp")),
                       .ex_score = tachi_count(score, "score"),
                       .max_ex_score = notes > 0 && notes <= INT32_MAX / 2 ? 2 * notes : SCORE_NONE,
                       .bp = tachi_count(optional, "bp"),
                       .max_combo = tachi_count(optional, "maxCombo")};
}

bool tachi_bests_read(const json_t *body, GArray *bests, GStringChunk *strings) {
    const json_t *theirs = json_object_get(body, "pbs"), *charts = json_object_get(body, "charts");
    if (!json_is_array(theirs) || !json_is_array(charts))
        return false;
    // A tree, as a stranger could choose ids that all hash alike.
    g_autoptr(GTree) by_id = g_tree_new((GCompareFunc)g_strcmp0);
    for (size_t i = 0; i < json_array_size(charts); i++) {
        const json_t *chart = json_array_get(charts, i);
        g_tree_insert(by_id, (char *)text_of(chart, "chartID"), json_object_get(chart, "data"));
    }
    for (size_t i = 0; i < json_array_size(theirs); i++) {
        const json_t *best = json_array_get(theirs, i);
        const char *id = text_of(best, "chartID");
        RivalBest read =
            best_of(json_object_get(best, "scoreData"), g_tree_lookup(by_id, id), strings);
        if (!id || read.ex_score == SCORE_NONE)
            return false;
        if (read.sha256 || read.md5)
            g_array_append_val(bests, read);
    }
    return true;
}

bool tachi_rival_add(const TachiAccount *account, const char *user, const char *name,
                     const atomic_bool *cancelled, size_t *count, GError **error) {
    static const Mode MODES[] = {MODE_7K, MODE_14K};
    g_autofree char *step = tachi_path_step(user);
    if (!step || !name)
        return error_set(error, ERROR_BAD_INPUT, _("that is not a user's name"));
    g_autoptr(GArray) bests = g_array_new(FALSE, FALSE, sizeof(RivalBest));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(STRINGS_BYTES);
    bool has_played = false;
    for (size_t i = 0; i < G_N_ELEMENTS(MODES); i++) {
        g_auto(TachiAnswer) answer =
            tachi_call((TachiCall){.account = account, .cancelled = cancelled, .is_large = true},
                       "/api/v1/users/%s/games/bms/%s/pbs/all", step, tachi_play_type(MODES[i]));
        if (answer.status == HTTP_NOT_FOUND && answer.is_tachis)
            continue;
        if (!tachi_bests_read(answer.body, bests, strings))
            return tachi_answer_fail(&answer, error);
        has_played = true;
    }
    if (!has_played)
        return error_set(error, ERROR_NOT_FOUND, _("%s has no such player of BMS"),
                         tachi_server_label(account->server));
    *count = bests->len;
    g_autofree char *address = g_strconcat(TACHI_RIVAL_PREFIX, user, NULL);
    g_autoptr(ScoreDb) scores = scores_open_own(error);
    return scores && scores_put_rival(scores, name, address, RIVAL_ORIGIN_TACHI,
                                      (const RivalBest *)(void *)bests->data, bests->len, error);
}
