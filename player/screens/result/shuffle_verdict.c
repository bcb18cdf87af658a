#include "screens/result/shuffle_verdict.h"

#include "base/job_queue.h"
#include "history/hands.h"
#include "screens/result/result_names.h"

#include <glib/gi18n.h>
#include <math.h>

enum { HARSH_PERCENT = 33, KIND_PERCENT = 67 }; // of orders that are harder

struct ShuffleVerdict {
    JobQueue *worker;
    atomic_bool is_cancelled;
    // The worker's, while it is busy.
    Sheet *sheet;
    double kindness;
    char *words; // NULL where there is nothing to say
};

static char *words_of(const OrderRating *rating) {
    int kinder = (int)CLAMP(lround(100 * rating->kindness), 1, 99);
    g_autofree char *rank =
        kinder >= KIND_PERCENT
            ? g_strdup_printf(_("A kind shuffle: easier on you than %d%% of orders"), kinder)
        : kinder <= HARSH_PERCENT
            ? g_strdup_printf(_("A harsh shuffle: harder on you than %d%% of orders"), 100 - kinder)
            : g_strdup(_("An ordinary shuffle for you"));
    // Where one weakness is loaded and another spared, either alone would belie the verdict.
    bool is_ordinary = kinder > HARSH_PERCENT && kinder < KIND_PERCENT;
    if (is_ordinary && 3 * ABS(rating->notes - rating->usual_notes) > rating->usual_notes)
        return g_steal_pointer(&rank);
    g_autofree char *weakness = weakness_label(rating->cause);
    g_autofree char *cause = g_strdup_printf(_("%d notes on your weak %s, usually %d"),
                                             rating->notes, weakness, rating->usual_notes);
    return g_strconcat(rank, " · ", cause, NULL);
}

static void rate(void *data) {
    ShuffleVerdict *verdict = data;
    g_autoptr(ScoreDb) scores = scores_open_own_if_any(NULL);
    Hands hands = hands_load(scores, verdict->sheet->chart->mode, &verdict->is_cancelled);
    OrderRating rating;
    if (!hands_rate_order(&hands, verdict->sheet, &rating))
        return;
    verdict->kindness = rating.kindness;
    verdict->words = words_of(&rating);
}

ShuffleVerdict *shuffle_verdict_new(const Sheet *sheet) {
    ShuffleVerdict *verdict = g_new0(ShuffleVerdict, 1);
    verdict->sheet = sheet_new(sheet->chart, &sheet->options); // a retry frees the play's own
    verdict->worker = job_queue_new("shuffle-verdict", JOBS_IN_ORDER);
    job_queue_add(verdict->worker, rate, NULL, verdict);
    return verdict;
}

void shuffle_verdict_free(ShuffleVerdict *verdict) {
    if (!verdict)
        return;
    verdict->is_cancelled = true;
    job_queue_free(verdict->worker);
    sheet_free(verdict->sheet);
    g_free(verdict->words);
    g_free(verdict);
}

void shuffle_verdict_update(ShuffleVerdict *verdict, bool wait, SkinValue *values) {
    job_queue_poll(verdict->worker, wait);
    if (job_queue_is_busy(verdict->worker))
        return;
    values[RESULT_SHUFFLE_VERDICT].text = verdict->words;
    values[RESULT_SHUFFLE_KINDNESS].number = 100 * verdict->kindness;
}
