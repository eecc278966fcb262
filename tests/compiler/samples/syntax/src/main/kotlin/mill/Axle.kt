package mill

class Axle {
    fun turn() {
        println(1
    }
    fun rest( {
}
