beatfall_module(screens
    PUBLIC coach.h course/course_values.h history/history_screen.h levels_screen.h library_setup.h
           play/play_names.h play/play_screen.h play/score_names.h preview/demo_song.h
           preview/preview_screen.h preview/problem_list.h preview/samples.h preview/scene_demo.h restore/score_watch.h
           scenes.h select/select_screen.h select/song_list.h settings/settings_screen.h
           shmup/run_names.h shmup/shmup_screen.h song/player_names.h song/player_values.h song/rival_names.h
           song/song_names.h
           song/song_screen.h stage_preview/stage_preview_names.h stage_preview/stage_preview_screen.h table_levels.h
    USES app history library takeover)
