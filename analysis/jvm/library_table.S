// Embeds the merged tables. The Makefile sets TABLE_PATH.
    .section .rodata
    .global gdj_library_table, gdj_library_table_end
gdj_library_table:
    .incbin TABLE_PATH
gdj_library_table_end:
    .section .note.GNU-stack, "", %progbits
