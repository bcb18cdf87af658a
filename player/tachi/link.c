#include "tachi/link.h"

#include "base/error.h"
#include "tachi/api.h"
#include "tachi/outbox.h"

#include <glib/gi18n.h>

static bool has_string(const json_t *array, const char *wanted) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (g_strcmp0(json_string_value(json_array_get(array, i)), wanted) == 0)
            return true;
    return false;
}

static bool identify(TachiAccount *account, const atomic_bool *cancelled, GError **error) {
    g_auto(TachiAnswer) status =
        tachi_call((TachiCall){.account = account, .cancelled = cancelled, .with_key = true},
                   "/api/v1/status");
    if (status.status == HTTP_UNAUTHORIZED || json_is_null(json_object_get(status.body, "whoami")))
        return error_set(error, ERROR_BAD_INPUT, _("the server does not know this key"));
    account->user_id = tachi_count(status.body, "whoami");
    if (account->user_id == SCORE_NONE)
        return tachi_answer_fail(&status, error);
    account->may_submit = has_string(json_object_get(status.body, "permissions"), "submit_score");

    g_auto(TachiAnswer) user = tachi_call((TachiCall){.account = account, .cancelled = cancelled},
                                          "/api/v1/users/%" G_GINT64_FORMAT, account->user_id);
    account->name = tachi_user_name(user.body, account->user_id);
    return true;
}

static bool is_same_user(const TachiAccount *one, const TachiAccount *other) {
    return g_str_equal(one->server, other->server) && one->user_id == other->user_id;
}

TachiAccount *tachi_link(const char *server, const char *key, const atomic_bool *cancelled,
                         GError **error) {
    g_autoptr(TachiAccount) account = g_new0(TachiAccount, 1);
    account->server = tachi_server_address(server, error);
    account->key = account->server ? tachi_key_from_text(key, error) : NULL;
    if (!account->key || !identify(account, cancelled, error))
        return NULL;
    account->linked_us = g_get_real_time();

    g_autoptr(TachiAccount) old = tachi_account_load(NULL);
    bool is_new = !old || !is_same_user(old, account);
    if ((is_new && !tachi_outbox_reset(account, error)) || !tachi_account_save(account, error))
        return NULL;
    if (old && is_new)
        tachi_outbox_set_sending(old, false, NULL);
    return g_steal_pointer(&account);
}

bool tachi_unlink(GError **error) {
    g_autoptr(TachiAccount) account = tachi_account_load(NULL);
    if (account)
        tachi_outbox_set_sending(account, false, NULL);
    return tachi_account_delete(error);
}
