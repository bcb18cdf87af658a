#include "chart/json_text.h"
#include "db/scores/rivals.h"
#include "fuzzer.h"
#include "tachi/bests.h"
#include "tachi/board.h"

// The input is read as a typed address, as the answers that make a ranking, and as a player's
// bests.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_free(tachi_server_address(text, NULL));
    json_t *document = json_text_parse(text, NULL, NULL, NULL);
    g_autoptr(TachiBoard) board = tachi_board_from_answers(document, 1);
    for (guint i = 0; board != NULL && i < board->rows->len; i++) {
        const RankingRow *row = &g_array_index(board->rows, RankingRow, i);
        g_assert_true(g_utf8_validate(row->name, -1, NULL) && !strchr(row->name, '\n'));
        g_assert_true(row->place >= 1 && row->place <= board->players);
    }
    g_autoptr(GArray) bests = g_array_new(FALSE, FALSE, sizeof(RivalBest));
    g_autoptr(GStringChunk) strings = g_string_chunk_new(size + 1);
    tachi_bests_read(document, bests, strings);
    json_decref(document);
    return 0;
}
