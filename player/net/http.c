#include "net/http.h"

#include "base/error.h"
#include "base/module.h"
#include "net/http_module.h"
#include "platform/platform.h"

bool http_get(HttpRequest *request, GError **error) {
    const HttpModule *module = module_load("http_module", error);
    if (module == NULL)
        return false;
    platform_survive_lost_readers(); // on a thread, libcurl leaves a dropped TLS link to us
    g_autofree char *cause = module->get(request);
    return cause == NULL || error_set(error, ERROR_FAILED, "%s", cause);
}
