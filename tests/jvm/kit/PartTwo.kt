@file:JvmName("Parts")
@file:JvmMultifileClass

package kit

fun half(whole: Double) = whole / 2
