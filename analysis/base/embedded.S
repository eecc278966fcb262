// Embeds the file at PATH between the symbols NAME and NAME_end. The Makefile sets both.
#define JOIN(a, b) a##b
#define JOINED(a, b) JOIN(a, b)
#define START JOINED(__USER_LABEL_PREFIX__, NAME)
#define END JOINED(START, _end)

#if defined(__APPLE__)
    .const
#elif defined(_WIN32)
    .section .rdata, "dr"
#else
    .section .note.GNU-stack, "", %progbits
    .section .rodata
#endif
    .globl START, END
START:
    .incbin PATH
END:
