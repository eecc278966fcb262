package mill

class Sail {
    fun set(cloth: String, any: Any): Int {
        Wind.blow()
        val ropes = any as List<String>
        return cloth!!.length + ropes.size
    }
}
