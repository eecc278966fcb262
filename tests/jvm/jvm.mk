# `make test-jvm`: real compilers build the conformance cases, and their classes must give the sources' model.
JVM := $(abspath $(BUILD))/jvm
JVM_SOURCES := $(shell find tests/conformance/cases tests/jvm/kit -name '*.kt' -o -name '*.java' -o -name '*.scala')

COMPILER := java -Xmx2g -Xss8m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 -cp '$(JVM)/compilers/*'
KOTLIN_COMPILER := $(COMPILER) org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-stdlib -no-reflect -nowarn -jvm-target 17 \
    -Xdisable-default-scripting-plugin -java-parameters
SCALAC := $(COMPILER) dotty.tools.dotc.Main -nowarn -color:never
RUNTIME = $$(printf '%s:' $(JVM)/compilers/kotlin-stdlib-2*.jar $(JVM)/compilers/kotlinx-coroutines*.jar \
    $(JVM)/compilers/scala*-library*.jar)
CASE_CLASSPATH = $(RUNTIME)$(JVM)/stand-ins.jar:$(JVM)/classes/kotlin:$(JVM)/classes/java

.PHONY: test-jvm run-jvm-tests

test-jvm:
	@.ci/packages install build test jvm
	@$(MAKE_IN_PARALLEL) run-jvm-tests

run-jvm-tests: $(BUILD)/gdjls $(BUILD)/gdjls-jvm-tests $(JVM)/classes/done
	GDJLS=$(abspath $(BUILD)/gdjls) JVM_BUILD=$(JVM) $(BUILD)/gdjls-jvm-tests $(TEST_FLAGS)

$(JVM)/compilers/done: tests/jvm/pom.xml
	rm -rf $(@D)
	mvn --batch-mode --quiet --file $< -DoutputDirectory=$(@D) \
	    org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies
	touch $@

$(JVM)/stand-ins.jar: tests/jvm/StandIns.java analysis/jvm/tables/godot.tsv $(JVM)/compilers/done $(JVM_SOURCES)
	rm -rf $(JVM)/stand-ins && mkdir $(JVM)/stand-ins
	java $< analysis/jvm/tables/godot.tsv $(JVM)/stand-ins $(JVM_SOURCES)
	$(KOTLIN_COMPILER) -cp $(RUNTIME) -module-name engine -d $@ $(JVM)/stand-ins

# Each case has packages of its own, so one run of each compiler builds them all.
$(JVM)/classes/done: $(JVM)/stand-ins.jar
	rm -rf $(@D) && mkdir -p $(@D)/kotlin $(@D)/java $(@D)/scala
	$(KOTLIN_COMPILER) -cp $(CASE_CLASSPATH) -module-name game -d $(@D)/kotlin $(filter-out %.scala,$(JVM_SOURCES))
	javac -nowarn -parameters -encoding UTF-8 --release 17 -cp $(CASE_CLASSPATH) -d $(@D)/java $(filter %.java,$(JVM_SOURCES))
	$(SCALAC) -classpath $(CASE_CLASSPATH) -d $(@D)/scala $(filter %.scala,$(JVM_SOURCES))
	touch $@
