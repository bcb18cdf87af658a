// A stored play: a line of options, then its replay. Whatever decodes is judged and stored again.
#include "fuzzers/fuzzer.h"
#include "rules/judge.h"
#include "rules/replay.h"

#include <string.h>

static const char CHART[] = "#BPM 150\n#WAV01 a\n#00011:01010101\n#00052:0101\n#00056:0101\n"
                            "#000D3:000A\n#00039:01\n#00121:0101\n#00166:0101\n";

static void judge_and_store(const PlayOptions *options, const GArray *events) {
    g_autoptr(Chart) chart = chart_parse("fuzz.bms", CHART, strlen(CHART), NULL, NULL, NULL);
    g_autoptr(Sheet) sheet = sheet_new(chart, options);
    const KeyEvent *keys = (const void *)events->data;
    g_autoptr(Judge) judge = judge_replay(sheet, keys, events->len, JUDGE_FOREVER);
    g_assert_true(judge_complete(judge) || judge_failed(judge, NULL));

    g_autoptr(GBytes) bytes = replay_encode(keys, events->len);
    g_autoptr(GArray) again =
        replay_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
    g_assert_true(again != NULL && again->len == events->len);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *line_end = size > 0 ? memchr(data, '\n', size) : NULL;
    if (line_end == NULL)
        return 0;
    g_autofree char *text = g_strndup((const char *)data, line_end - data);
    g_autoptr(GArray) events = replay_decode(line_end + 1, data + size - line_end - 1, NULL);
    PlayOptions options = {0};
    if (play_options_from_text(text, &options, NULL) && events != NULL)
        judge_and_store(&options, events);
    return 0;
}
