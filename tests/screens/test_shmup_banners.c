// The words that the default skin lays over the shmup's field.
#include "driver.h"

#include "screens/shmup/shmup_screen.h"

static void test_a_warning_waits_for_the_title(void) {
    g_autoptr(App) app = driver_new(NULL);
    g_free(support_write("c.bms", "#BPM 120\n#00911:01\n"));
    g_autofree char *path = support_write(
        "s.stage", "Stage s { chart = \"c.bms\"  Boss { from = 8  to = 32  entity = boss_comet "
                   "Phase \"Only\" { from = 8  health = 400 } } }");
    g_auto(SessionRequest) request = {.source = SOURCE_LIVE};
    g_autoptr(Diagnostics) diagnostics = diagnostics_new();
    g_assert_true(request_load_stage(&request, path, NULL, NULL, diagnostics));
    request.run.options = (ShmupOptions){.is_practice = true, .from_beat = 10};
    app_push(app, shmup_screen_new(app, &request));
    driver_wait_for_text(app, "Only"); // a boss with one phase does not count it
    g_assert_false(driver_sees(app, "WARNING"));
    driver_wait_for_text(app, "WARNING");
}

int main(int argc, char **argv) {
    driver_init(&argc, &argv);
    g_test_add_func("/shmup-banners/a-warning-waits-for-the-title",
                    test_a_warning_waits_for_the_title);
    return g_test_run();
}
