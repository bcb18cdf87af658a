beatfall_module(app
    PUBLIC app.h list_cursor.h menu.h menu_names.h menu_row.h menu_sounds.h screen.h
           screen_command.h screen_skin.h text_field.h
    USES platform session input video skin tachi)
