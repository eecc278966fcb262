@file:JvmName("Parts")
@file:JvmMultifileClass

package kit

fun half(whole: Int) = whole / 2
