#include "support/tachi_server.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ME = 7, OTHER = 8, RIVAL = 500, FIRST_STRANGER = 100, STRANGERS = 120, PAGE = 100 };
enum { RIVAL_EX = 3 };

typedef struct {
    char *part, *response;
} Scripted;

struct TachiServer {
    GSocketListener *listener;
    GCancellable *stop;
    GThread *thread;
    char *url;
    GPtrArray *silent; // connections

    GMutex lock; // of all that follows
    GCond has_request;
    TachiMood mood;
    GPtrArray *requests, *script;
    json_t *scores;  // a key for each
    json_t *bests;   // Me's EX score by hash
    json_t *import;  // the last one's document
    bool was_polled; // that import
    bool has_tripped;
};

// ---- Answers ----

static char *response(const char *status, const char *body) {
    return g_strdup_printf("HTTP/1.1 %s\r\nConnection: close\r\nContent-Length: %zu\r\n\r\n%s",
                           status, strlen(body), body);
}

// Takes `body`, which is NULL for a failure.
static char *answer(const char *status, const char *description, json_t *body) {
    json_t *whole =
        json_pack("{sb ss so*}", "success", body != NULL, "description", description, "body", body);
    char *text = json_dumps(whole, 0);
    char *result = response(status, text);
    free(text);
    json_decref(whole);
    return result;
}

// ---- Rankings ----

static json_t *user(int id) {
    g_autofree char *stranger = g_strdup_printf("player%d", id);
    return json_pack("{si ss}", "id", id, "username",
                     id == ME      ? "Me"
                     : id == OTHER ? "Other"
                     : id == RIVAL ? "Rival"
                                   : stranger);
}

// -1 for none.
static int ex_of(const TachiServer *server, const char *hash, int id) {
    const json_t *mine = json_object_get(server->bests, hash);
    if (id == ME)
        return mine ? (int)json_integer_value(mine) : -1;
    bool is_stranger = id >= FIRST_STRANGER && id < FIRST_STRANGER + STRANGERS;
    return is_stranger ? 1000 - 5 * (id - FIRST_STRANGER) : id == RIVAL ? RIVAL_EX : -1;
}

static json_t *best(const TachiServer *server, const char *hash, int id) {
    int ex = ex_of(server, hash, id), rank = 1, players = 0;
    for (int other = 0; ex >= 0 && other <= RIVAL; other++) {
        rank += ex_of(server, hash, other) > ex;
        players += ex_of(server, hash, other) >= 0;
    }
    return ex < 0
               ? NULL
               : json_pack("{si ss s{si si sn} s{si ss s{si}}}", "userID", id, "chartID", hash,
                           "rankingData", "rank", rank, "outOf", players, "rivalRank", "scoreData",
                           "score", ex, "lamp", "HARD CLEAR", "optional", "bp", id % 10);
}

static json_t *top_page(const TachiServer *server, const char *hash) {
    json_t *bests = json_array(), *users = json_array();
    for (int id = 0; id <= RIVAL; id++) {
        json_t *one = best(server, hash, id);
        if (one && json_integer_value(
                       json_object_get(json_object_get(one, "rankingData"), "rank")) <= PAGE) {
            json_array_append(bests, one);
            json_array_append_new(users, user(id));
        }
        json_decref(one);
    }
    return json_pack("{so so}", "pbs", bests, "users", users);
}

static json_t *all_of_rival(const TachiServer *server) {
    g_autofree char *sha256 = g_strnfill(64, 'A'), *md5 = g_strnfill(32, 'b');
    return json_pack("{s[o] s[] s[{ss s{si ss ss}}]}", "pbs", best(server, "c", RIVAL), "songs",
                     "charts", "chartID", "c", "data", "notecount", 600, "hashSHA256", sha256,
                     "hashMD5", md5);
}

// The first group, or NULL.
static char *match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    return g_regex_match(regex, text, 0, &found) ? g_match_info_fetch(found, 1) : NULL;
}

// NULL for what is not there.
static json_t *read_body(const TachiServer *server, const char *path) {
    g_autofree char *id = match("^/api/v1/users/(\\d+)$", path);
    if (id)
        return user((int)g_ascii_strtoll(id, NULL, 10));
    if (g_str_equal(path, "/api/v1/users/Rival/games/bms/7K/pbs/all"))
        return all_of_rival(server);
    g_autofree char *hash = match("([0-9a-f]{64})", path);
    g_autofree char *before = match("^/api/v1/(.*)[0-9a-f]{64}", path);
    if (!hash || !before)
        return NULL;
    const char *after = strstr(path, hash) + strlen(hash);
    if (g_str_equal(before, "games/bms/7K/charts/resolve?matchType=bmsChartHash&identifier="))
        return json_pack("{s{} s{ss}}", "song", "chart", "chartID", hash);
    if (g_str_equal(before, "games/bms/7K/charts/") && g_str_equal(after, "/pbs?startRanking=1"))
        return top_page(server, hash);
    if (!g_str_equal(before, "users/7/games/bms/7K/pbs/"))
        return NULL;
    json_t *mine = best(server, hash, ME);
    if (g_str_equal(after, "/rivals"))
        return json_pack("{s[oo*] s[o]}", "pbs", best(server, hash, RIVAL), mine, "rivals",
                         user(RIVAL));
    return mine ? json_pack("{so}", "pb", mine) : NULL;
}

// ---- Imports ----

static int ex_score(const json_t *score) {
    return (int)json_integer_value(json_object_get(score, "score"));
}

static bool fits_schema(json_t *score) {
    const char *type = NULL, *hash = NULL, *lamp = NULL;
    json_int_t time_ms = 0;
    int pgreat = 0, great = 0;
    return json_unpack(score, "{ss ss ss sI s{si si}}", "matchType", &type, "identifier", &hash,
                       "lamp", &lamp, "timeAchieved", &time_ms, "judgements", "pgreat", &pgreat,
                       "great", &great) == 0 &&
           g_str_equal(type, "bmsChartHash") && time_ms > 1000000000000 &&
           2 * pgreat + great == ex_score(score) && ex_score(score) != TACHI_EX_SCHEMA &&
           !json_object_get(json_object_get(score, "scoreMeta"), "client");
}

static void take_score(TachiServer *server, const json_t *score, json_t *errors) {
    const char *hash = json_string_value(json_object_get(score, "identifier"));
    int ex = ex_score(score);
    if (ex == TACHI_EX_ORPHAN) {
        json_array_append_new(errors, json_pack("{ss ss+}", "type", "SongOrChartNotFound",
                                                "message", "Cannot find chart for hash ", hash));
    } else if (ex == TACHI_EX_INVALID) {
        json_array_append_new(
            errors, json_pack("{ss ss}", "type", "InvalidDatapoint", "message", "Too many notes."));
    } else if (ex == TACHI_EX_INTERNAL && !server->has_tripped) {
        server->has_tripped = true;
        json_array_append_new(errors,
                              json_pack("{ss ss}", "type", "InternalError", "message", "Oops."));
    } else {
        g_autofree char *identity = g_strdup_printf("%s %d", hash, ex);
        json_object_set_new(server->scores, identity, json_true());
        json_object_set_new(server->bests, hash, json_integer(MAX(ex, ex_of(server, hash, ME))));
    }
}

static char *import(TachiServer *server, json_t *document) {
    const char *game = NULL, *type = NULL, *service = NULL;
    json_t *scores = NULL;
    if (json_unpack(document, "{s{ss ss ss} so}", "meta", "game", &game, "playtype", &type,
                    "service", &service, "scores", &scores) != 0)
        return answer("400 Bad", "Invalid BATCH-MANUAL.", NULL);
    for (size_t i = 0; i < json_array_size(scores); i++) {
        if (!fits_schema(json_array_get(scores, i)))
            return answer("400 Bad", "Invalid BATCH-MANUAL.", NULL);
        if (ex_score(json_array_get(scores, i)) == TACHI_EX_CRASH)
            return answer("500 Error", "An internal error has occurred.", NULL);
    }
    json_t *errors = json_array();
    for (size_t i = 0; i < json_array_size(scores); i++)
        take_score(server, json_array_get(scores, i), errors);
    json_decref(server->import);
    server->import = json_pack("{ss s[] so}", "importID", "job1", "scoreIDs", "errors", errors);
    server->was_polled = false;
    if (server->mood == TACHI_WITH_WORKERS)
        return answer("202 Accepted", "Queued.",
                      json_pack("{ss ss+}", "importID", "job1", "url", server->url, "/elsewhere"));
    return answer("200 OK", "Imported.", json_incref(server->import));
}

static char *poll_status(TachiServer *server) {
    bool is_done = server->was_polled;
    server->was_polled = true;
    return answer("200 OK", "",
                  is_done
                      ? json_pack("{ss sO}", "importStatus", "completed", "import", server->import)
                      : json_pack("{ss}", "importStatus", "ongoing"));
}

// ---- Serving ----

static char *respond(TachiServer *server, const char *request) {
    g_autofree char *path = match("^\\w+ (\\S*)", request);
    if (!path || server->mood == TACHI_OFFLINE)
        return g_strdup(TACHI_DROP);
    for (guint i = 0; i < server->script->len; i++) {
        const Scripted *scripted = server->script->pdata[i];
        if (strstr(path, scripted->part)) {
            char *result = g_strdup(scripted->response);
            g_ptr_array_remove_index(server->script, i);
            return result;
        }
    }
    g_autofree char *key = match("\nAuthorization: Bearer (\\S*)", request);
    int id = !g_strcmp0(key, TACHI_KEY) ? ME : !g_strcmp0(key, TACHI_OTHER_KEY) ? OTHER : 0;
    if (key ? !id || server->mood == TACHI_REVOKED : g_str_has_prefix(path, "/ir/")) {
        g_autofree char *words = g_strconcat("No such key: ", key, NULL);
        return answer("401 Unauthorized", words, NULL);
    }
    if (g_str_equal(path, "/api/v1/status"))
        return answer("200 OK", "",
                      json_pack("{si s[s]}", "whoami", id, "permissions", "submit_score"));
    if (g_str_equal(path, "/api/v1/imports/job1/poll-status"))
        return poll_status(server);
    if (g_str_has_prefix(request, "POST /ir/direct-manual/import ")) {
        json_t *document = json_loads(strstr(request, "\r\n\r\n"), 0, NULL);
        char *result = import(server, document);
        json_decref(document);
        return result;
    }
    json_t *body = read_body(server, path);
    return answer(body ? "200 OK" : "404 Not Found", "", body);
}

static char *read_request(TachiServer *server, GInputStream *input) {
    GString *request = g_string_new(NULL);
    for (size_t size = SIZE_MAX; request->len < size;) {
        char block[1 << 14];
        gssize count = g_input_stream_read(input, block, sizeof block, server->stop, NULL);
        if (count <= 0)
            return g_string_free(g_string_truncate(request, 0), FALSE);
        g_string_append_len(request, block, count);
        const char *end = strstr(request->str, "\r\n\r\n");
        if (end && size == SIZE_MAX) {
            g_autofree char *length = match("\nContent-Length: (\\d+)", request->str);
            size = (size_t)(end + 4 - request->str) +
                   (length ? g_ascii_strtoull(length, NULL, 10) : 0);
        }
    }
    return g_string_free(request, FALSE);
}

static void *serve(void *data) {
    TachiServer *server = data;
    for (GSocketConnection *connection;
         (connection = g_socket_listener_accept(server->listener, NULL, server->stop, NULL));
         g_object_unref(connection)) {
        char *request = read_request(server, g_io_stream_get_input_stream(G_IO_STREAM(connection)));
        g_mutex_lock(&server->lock);
        g_ptr_array_add(server->requests, request);
        g_autofree char *result = respond(server, request);
        g_cond_broadcast(&server->has_request);
        g_mutex_unlock(&server->lock);
        if (g_str_equal(result, TACHI_HANG))
            g_ptr_array_add(server->silent, g_object_ref(connection));
        else if (!g_str_equal(result, TACHI_DROP))
            g_output_stream_write_all(g_io_stream_get_output_stream(G_IO_STREAM(connection)),
                                      result, strlen(result), NULL, server->stop, NULL);
    }
    return NULL;
}

static void scripted_free(void *data) {
    Scripted *scripted = data;
    g_free(scripted->part);
    g_free(scripted->response);
    g_free(scripted);
}

TachiServer *tachi_server_new(void) {
    TachiServer *server = g_new(TachiServer, 1);
    *server = (TachiServer){.listener = g_socket_listener_new(),
                            .stop = g_cancellable_new(),
                            .silent = g_ptr_array_new_with_free_func(g_object_unref),
                            .requests = g_ptr_array_new_with_free_func(g_free),
                            .script = g_ptr_array_new_with_free_func(scripted_free),
                            .scores = json_object(),
                            .bests = json_object()};
    g_mutex_init(&server->lock);
    g_cond_init(&server->has_request);
    g_autoptr(GSocketAddress) any_port = g_inet_socket_address_new_from_string("127.0.0.1", 0);
    g_autoptr(GSocketAddress) bound = NULL;
    g_assert_true(g_socket_listener_add_address(server->listener, any_port, G_SOCKET_TYPE_STREAM,
                                                G_SOCKET_PROTOCOL_TCP, NULL, &bound, NULL));
    server->url = g_strdup_printf("http://127.0.0.1:%u",
                                  g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
    server->thread = g_thread_new("server", serve, server);
    return server;
}

void tachi_server_free(TachiServer *server) {
    g_cancellable_cancel(server->stop);
    g_thread_join(server->thread);
    g_socket_listener_close(server->listener);
    g_object_unref(server->listener);
    g_object_unref(server->stop);
    g_ptr_array_unref(server->silent);
    g_ptr_array_unref(server->requests);
    g_ptr_array_unref(server->script);
    json_decref(server->scores);
    json_decref(server->bests);
    json_decref(server->import);
    g_mutex_clear(&server->lock);
    g_cond_clear(&server->has_request);
    g_free(server->url);
    g_free(server);
}

const char *tachi_server_url(const TachiServer *server) {
    return server->url;
}

void tachi_server_script(TachiServer *server, const char *part, const char *status,
                         const char *body) {
    g_autofree char *json = g_strdelimit(g_strdup(body ? body : ""), "'", '"');
    Scripted scripted = {g_strdup(part),
                         g_ascii_isdigit(*status) ? response(status, json) : g_strdup(status)};
    g_mutex_lock(&server->lock);
    g_ptr_array_add(server->script, g_memdup2(&scripted, sizeof scripted));
    g_mutex_unlock(&server->lock);
}

void tachi_server_set_mood(TachiServer *server, TachiMood mood) {
    g_mutex_lock(&server->lock);
    server->mood = mood;
    g_mutex_unlock(&server->lock);
}

static int count_locked(const TachiServer *server, const char *text) {
    int count = 0;
    for (guint i = 0; i < server->requests->len; i++)
        count += strstr(server->requests->pdata[i], text) != NULL;
    return count;
}

int tachi_server_count(TachiServer *server, const char *text) {
    g_mutex_lock(&server->lock);
    int count = count_locked(server, text);
    g_mutex_unlock(&server->lock);
    return count;
}

void tachi_server_await(TachiServer *server, const char *text) {
    int64_t end_us = g_get_monotonic_time() + G_TIME_SPAN_MINUTE;
    g_mutex_lock(&server->lock);
    while (count_locked(server, text) == 0)
        g_assert_true(g_cond_wait_until(&server->has_request, &server->lock, end_us));
    g_mutex_unlock(&server->lock);
}

int tachi_server_scores(TachiServer *server) {
    g_mutex_lock(&server->lock);
    int count = (int)json_object_size(server->scores);
    g_mutex_unlock(&server->lock);
    return count;
}
