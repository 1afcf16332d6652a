package VASSAL.build.module;

import VASSAL.build.module.documentation.Tutorial;
import java.awt.Image;

/** Stands in for the wizard of the pinned engine, whose library Debian does not package. */
public class WizardSupport {
    public void addPredefinedSetup(PredefinedSetup setup) { }

    public void setTutorial(Tutorial tutorial) { }

    public void setBackgroundImage(Image image) { }

    public void showGameSetupWizard() { }

    public void showWelcomeWizard() {
        throw new UnsupportedOperationException("the pinned engine has no wizard: set VASSAL_HOME");
    }
}
