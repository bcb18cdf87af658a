#include "shmup/captions.h"

#include "base/text.h"
#include "shmup/plan/layout.h"

static const char *const KEY_WORDS[CAPTION_KEY_COUNT] = {"move",  "fire", "strike",
                                                         "focus", "bomb", "pause"};

static bool is_time_for(const CaptionDef *caption, const ShmupView *view) {
    const bool holds[CAPTION_TIME_COUNT] = {
        [CAPTION_ALWAYS] = true,
        [CAPTION_WHEN_CHARGED] = view->status.charge >= 1,
        [CAPTION_IN_OVERDRIVE] = view->status.overdrive_left > 0,
        [CAPTION_WHEN_BROKEN] = view->boss.is_broken,
    };
    return view->status.beat >= caption->from && view->status.beat < caption->to &&
           holds[caption->when];
}

static const TranslationDef *find_translation(const CaptionDef *caption,
                                              const char *const *languages) {
    for (; *languages; languages++) {
        for (size_t i = 0; i < caption->translations.count; i++) {
            const TranslationDef *translation = caption->translations.items[i];
            if (g_ascii_strcasecmp(translation->is.name, *languages) == 0)
                return translation;
        }
    }
    return NULL;
}

Caption caption_for_view(const StagePlan *plan, const ShmupView *view,
                         const char *const *languages) {
    const DefinitionList captions = plan->definition->captions;
    for (size_t i = 0; i < captions.count; i++) {
        const CaptionDef *caption = captions.items[i];
        if (!is_time_for(caption, view))
            continue;
        const TranslationDef *local = find_translation(caption, languages);
        return (Caption){.title = local && local->title ? local->title : caption->title,
                         .text = local && local->text ? local->text : caption->text,
                         .progress =
                             (view->status.beat - caption->from) / (caption->to - caption->from)};
    }
    return (Caption){0};
}

static GRegex *word_in_braces(void) {
    return g_regex_new("\\{(\\w+)\\}", 0, 0, NULL);
}

static int key_of(const GMatchInfo *match) {
    g_autofree char *word = g_match_info_fetch(match, 1);
    return text_index(word, KEY_WORDS, CAPTION_KEY_COUNT);
}

static gboolean append_label(const GMatchInfo *match, GString *text, void *data) {
    const char *const *labels = data;
    g_autofree char *written = g_match_info_fetch(match, 0);
    const int key = key_of(match);
    g_string_append(text, key >= 0 && labels[key] ? labels[key] : written);
    return FALSE;
}

char *caption_name_keys(const char *text, const char *const labels[CAPTION_KEY_COUNT]) {
    g_autoptr(GRegex) word = word_in_braces();
    return g_regex_replace_eval(word, text, -1, 0, 0, append_label, (void *)labels, NULL);
}

char *caption_unknown_key(const char *text) {
    g_autoptr(GRegex) word = word_in_braces();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(word, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        if (key_of(match) < 0)
            return g_match_info_fetch(match, 0);
    return NULL;
}
