<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="FileLength"><property name="max" value="200"/></module>
  <module name="FileTabCharacter"/>
  <module name="LineLength"><property name="max" value="110"/></module>
  <module name="NewlineAtEndOfFile"/>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="CyclomaticComplexity"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FinalLocalVariable"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="ImportOrder"/>
    <module name="Indentation"/>
    <module name="MethodLength"><property name="max" value="50"/></module>
    <module name="MissingJavadocType"><property name="scope" value="private"/></module>
    <module name="NeedBraces"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedImports"/>
  </module>
</module>
