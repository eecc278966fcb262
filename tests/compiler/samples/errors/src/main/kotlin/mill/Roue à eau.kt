package mill

class Wheel {
    val spokes: Int = "eight" + "!"
    val sign = "🌊é" + current
	val tabbed =	flow.rate
    fun turn(by: Int) {}
    fun turn(by: String) {}
    fun spin(): String {
        turn(2.5)
        println("at $speed")
        stop(listOf(1,
            2))
        return spokes.toLong()
    }
    fun stop(reason: String) {}
}
